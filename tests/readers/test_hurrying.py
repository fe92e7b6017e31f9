from namesakes.disambig.readers import hurrying, read_documents


def test_processes_read_what_one_process_reads(tmp_path, monkeypatch, caplog):
    for at in range(30):
        (tmp_path / f"{at}.html").write_text(f"<title>Page {at}</title><p>Zoë Marsh, no. {at}", "utf-8")
    (tmp_path / "7.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    (tmp_path / "9.pdf").write_bytes(b"%PDF-1.4 cut short")
    (tmp_path / "rows.csv").write_text("id,text\na,Zoë Marsh sails.\n", "utf-8")
    expected, messages = read_documents(tmp_path), caplog.messages
    caplog.clear()
    pools, mapped = [], hurrying.mapped
    monkeypatch.setattr(hurrying, "mapped", lambda *given, **named: pools.append(1) or mapped(*given, **named))
    monkeypatch.setattr(hurrying, "_has_cores_to_spare", lambda: True)
    monkeypatch.setattr(hurrying, "_SECONDS_ALONE", 0)
    monkeypatch.setattr(hurrying, "_SECONDS_A_BATCH", 0)
    assert read_documents(tmp_path) == expected and pools
    assert caplog.messages == messages and len(messages) == 2

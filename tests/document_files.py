"""Writes small files of each format, with the libraries that users' tools would use."""

import csv
import io
import struct
import tarfile
import zipfile


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def saved(save):
    buffer = io.BytesIO()
    save(buffer)
    return buffer.getvalue()


def xlsx(*sheets):
    import openpyxl

    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def xls(rows):
    import xlwt

    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            sheet.write(y, x, cell)
    return saved(book.save)


def ods(rows):
    import pandas

    frame = pandas.DataFrame([row + [""] * (max(map(len, rows)) - len(row)) for row in rows])
    return saved(lambda buffer: frame.to_excel(buffer, engine="odf", header=False, index=False))


def parquet(rows):
    import pyarrow.parquet

    table = pyarrow.table({column[0]: column[1:] for column in zip(*rows, strict=True)})
    return saved(lambda buffer: pyarrow.parquet.write_table(table, buffer))


def pdf(*pages, **options):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(io.BytesIO(), **options)
    canvas.setTitle("Report")
    for page in pages:
        canvas.drawString(50, 700, page)
        canvas.showPage()
    return canvas.getpdfdata()


def docx(paragraph, *cells):
    import docx

    word = docx.Document()
    word.add_paragraph(paragraph)
    for cell, text in zip(word.add_table(1, len(cells)).rows[0].cells, cells, strict=True):
        cell.text = text
    return saved(word.save)


def compound(tree):
    """An OLE file of nested dicts. Streams are padded with zeros to 4,096 bytes, below which the format is harder."""
    none, end = 0xFFFFFFFF, 0xFFFFFFFE
    entries, sectors, chains = [], bytearray(), []

    def stored(data):
        first, count = len(chains), -(-len(data) // 4096)
        sectors.extend(data.ljust(4096 * count, b"\0"))
        chains.extend([*range(first + 1, first + count), end])
        return first

    def add(name, value, kind, sibling):
        at, child, start, size = len(entries), none, end, 0
        entries.append(None)
        if isinstance(value, dict):
            for key, inner in value.items():
                child = add(key, inner, 1 if isinstance(inner, dict) else 2, child)
        else:
            start, size = stored(value), max(len(value), 4096)
        head = struct.pack("<64sHBB", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1)
        entries[at] = head + struct.pack("<III36xIQ", none, sibling, child, start, size)
        return at

    add("Root Entry", tree, 5, none)
    directory = stored(b"".join(entries))
    table = struct.pack("<1024I", *chains, 0xFFFFFFFD, *[none] * (1023 - len(chains)))
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x", 0x3E, 4, 0xFFFE, 12, 6)
    header += struct.pack("<118I", 0, 1, directory, 0, 4096, end, 0, end, 0, len(chains), *[none] * 108)
    return header.ljust(4096, b"\0") + sectors + table


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def tarred(members, compression=""):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def warc_response(number, url, headers, body, status="200 OK"):
    http = f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + body
    head = (
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Record-ID: <urn:test:{number}>\r\nWARC-Target-URI: {url}\r\n"
        f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(http)}\r\n\r\n"
    )
    return head.encode() + http + b"\r\n\r\n"


def write_folder(folder, members):
    for name, data in members.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder

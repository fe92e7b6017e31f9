"""Writes small files of each format, with the libraries that users' tools would use."""

import csv
import io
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

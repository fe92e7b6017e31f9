from resiliparse.parse.encoding import bytes_to_str, detect_encoding


def decode(data: bytes) -> str:
    # Lazy, since detection costs more than parsing and valid UTF-8 needs none.
    detected = (detect_encoding(data, from_html_meta=True) or "cp1252" for _ in range(1))
    return bytes_to_str(data, errors="replace", fallback_encodings=detected)

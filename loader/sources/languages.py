"""What a dump's header does not say about its language. English names work in every wiki."""

from dataclasses import dataclass
from string import ascii_lowercase

_FRENCH = "àâçéèêîôûäëïöüùÇÉÂÊÎÔÛÄËÏÖÜÀÈÙ"
_RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_ENGLISH_TEMPLATES = (
    "Disambiguation|Disambig|Disamb|Dab|Dbig|Disambiguation page|Disambiguation cleanup|Disambig-cleanup|Hndis"
    "|Hndis-cleanup|Geodis|Numberdis|Mathdab|Schooldis|Hospitaldis|Roaddis|Mil-unit-dis|Letter-NumberCombDisambig"
)
_ENGLISH_SUBJECTS = (
    "Human name|Place name|Airport|Biology|Call sign|Caselaw|Chinese title|Genus|Hospital|Latin name|Letter"
    "|Letter-number combination|Mathematical|Military unit|Music|Number|Opus number|Phonetics|Road|School"
    "|Species Latin name|Species Latin name abbreviation|Station|Synagogue|Taxonomic authority|Taxonomy"
)
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_ENGLISH_DATES = (
    r"(AD )?\d{1,4}s?( BCE?| AD| CE)?( \((year|decade)\))?"
    r"|\d+(st|nd|rd|th) (century|millennium)( BCE?| AD| CE)?"
    rf"|({_MONTHS}) \d{{1,4}}|\d\d? ({_MONTHS})"
)


@dataclass(frozen=True)
class Conventions:
    """Alternatives are separated by `|`."""

    templates: str = ""
    """Those that mark a disambiguation page."""
    redirect_words: str = ""
    file_aliases: str = ""
    dates: str = ""
    """A pattern for the titles of years, decades and centuries, beside plain numbers."""
    trail: str = ascii_lowercase
    topics: str = ""
    """Words of the stop list that name real topics, and stay concepts."""
    template_aliases: str = ""
    category_aliases: str = ""

    @property
    def disambiguation_templates(self) -> list[str]:
        by_subject = [f"{subject} disambiguation" for subject in _ENGLISH_SUBJECTS.split("|")]
        return [*filter(None, self.templates.split("|")), *_ENGLISH_TEMPLATES.split("|"), *by_subject]

    @property
    def redirect_pattern(self) -> str:
        return rf"(?i)^\s*[#＃]\s*({self.redirect_words or 'REDIRECT'}|REDIRECT)\s*:?\s*\[\["

    @property
    def date_pattern(self) -> str:
        return "|".join(filter(None, [_ENGLISH_DATES, self.dates]))


def _latin(letters: str) -> str:
    return ascii_lowercase + letters


_LANGUAGES = {
    "en": Conventions(
        "Disambiguation",
        topics="area|computer|fire|hell|homepage|html|information|interest|invention|microsoft|netscape|research|system|webpage|website",
    ),
    "ar": Conventions("توضيح", "تحويل", "صورة", r"عقد \d+|القرن \d+", _latin("".join(map(chr, range(0x621, 0x64B))))),
    "bg": Conventions(
        "Пояснение", "пренасочване|виж", "Картинка", r"\d+(-те| век| г\.)( пр\.н\.е\.)?", _latin(_RUSSIAN)
    ),
    "ca": Conventions(
        "Desambiguació|Biografies|Acrònim",
        "REDIRECCIÓ|REDIRECCIO",
        "Imatge",
        r"\d+ aC|Dècada del? \d+|Segle [IVX]+( aC)?",
        _latin("àèéíòóúç·ïü"),
    ),
    "cs": Conventions(
        "Rozcestník", "PŘESMĚRUJ", "Obrázek", r"\d+(\. století)?( př\. n\. l\.)?", _latin("áčďéěíňóřšťúůýž")
    ),
    "da": Conventions("Flertydig", "", "Billede", r"\d+('erne|\. århundrede)?( f\.Kr\.)?", _latin("æøå")),
    "de": Conventions(
        "Begriffsklärung",
        "WEITERLEITUNG",
        "Bild",
        r"\d+(er|\. Jahrhundert|\. Jahrtausend)?( v\. Chr\.)?",
        _latin("äöüß"),
    ),
    "es": Conventions(
        "Desambiguación|Desambiguacion|Desambig|Des",
        "REDIRECCIÓN|REDIRECCION",
        "Imagen",
        r"((Años|Década de) \d+|Siglo [IVX]+|\d+)( a\. ?C\.)?",
        _latin("áéíóúñ"),
    ),
    "fi": Conventions("Täsmennyssivu", "OHJAUS|UUDELLEENOHJAUS", "Kuva", r"\d+(-luku)?( eaa\.)?", _latin("äö")),
    "fr": Conventions(
        "Homonymie|Patronymie|Toponymie|Bandeau standard pour page d'homonymie",
        "REDIRECTION",
        "",
        r"(Années \d+|[IVX]+er? siècle|\d+)( av\. J\.-C\.)?",
        _latin(_FRENCH),
    ),
    "he": Conventions("פירושונים", "הפניה", "תמונה", r"המאה ה-\d+", _latin("".join(map(chr, range(0x5D0, 0x5EB))))),
    "hu": Conventions(
        "Egyértelműsítő lap|Egyért", "ÁTIRÁNYÍTÁS", "Kép", r"\d+(-[aeo]s évek|\. század)", _latin("áéíóúöüőűÁÉÍÓÚÖÜŐŰ")
    ),
    "id": Conventions("Disambiguasi", "ALIH", "Gambar", r"\d+-an|Abad ke-\d+"),
    "it": Conventions(
        "Disambigua",
        "RINVIA|RINVIO|RIMANDO",
        "Immagine",
        r"(Anni \d+|[IVX]+ secolo|\d+)( a\.C\.)?",
        _latin("àéèíîìóòúù"),
    ),
    "ja": Conventions(
        "Aimai|曖昧さ回避|人名の曖昧さ回避|地名の曖昧さ回避",
        "転送|リダイレクト",
        "画像",
        r"(紀元前)?\d+(年代?|世紀)",
        template_aliases="テンプレート",
        category_aliases="カテゴリ",
    ),
    "ko": Conventions("동음이의|동명이인", "넘겨주기", "그림", r"(기원전 )?\d+(년대?|세기)"),
    "nl": Conventions(
        "Doorverwijspagina|Dp|Dpintro", "DOORVERWIJZING", "Afbeelding", r"\d+(e eeuw)?( v\.Chr\.)?", _latin("äöüïëéèà")
    ),
    "no": Conventions(
        "Peker|Pekerside", "OMDIRIGERING", "Bilde", r"\d+(-årene|\. århundre)?( f\.Kr\.)?", _latin("æøå")
    ),
    "pl": Conventions(
        "Ujednoznacznienie",
        "PATRZ|PRZEKIERUJ|TAM",
        "Grafika",
        r"([IVX]+ wiek|\d+)( p\.n\.e\.)?",
        _latin("ęóąśłżźćńĘÓĄŚŁŻŹĆŃ"),
    ),
    "pt": Conventions(
        "Desambiguação|Desambig",
        "REDIRECIONAMENTO",
        "Imagem|Arquivo",
        r"(Década de \d+|Século [IVX]+|\d+)( a\.C\.)?",
        _latin("áâãàéêçíòóôõúü"),
    ),
    "ro": Conventions(
        "Dezambiguizare|Dezambig",
        "REDIRECTEAZA",
        "Imagine|Fişier",
        r"(Anii \d+|Secolul al [IVX]+-lea|\d+)( î\.Hr\.)?",
        _latin("ăâîşţșțĂÂÎŞŢȘȚ"),
    ),
    "ru": Conventions(
        "Неоднозначность|Многозначность|Список однофамильцев|Список полных тёзок",
        "перенаправление|перенапр",
        "Изображение",
        r"(\d+ год|\d+-е( годы)?|[IVX]+ век)( до н\. э\.)?",
        _latin(_RUSSIAN),
    ),
    "sk": Conventions(
        "Rozlišovacia stránka", "presmeruj", "Obrázok", r"\d+(\. storočie)?( pred Kr\.)?", _latin("áäčďéíľĺňóôŕšťúýž")
    ),
    "sv": Conventions(
        "Förgrening|Gren|Förgreningssida|Namnförgrening|Ortnamnsförgrening|Robotskapad förgrening",
        "OMDIRIGERING",
        "Bild",
        r"\d+(-talet)?( f\.Kr\.)?",
        _latin("åäöéÅÄÖÉ"),
    ),
    "tr": Conventions(
        "Anlam ayrımı", "YÖNLENDİRME|YÖNLENDİR", "Resim", r"(MÖ )?\d+('l[ae]r|\. yüzyıl)?", _latin("ÇĞçğİıÖöŞşÜüÂâÎîÛû")
    ),
    "uk": Conventions(
        "Неоднозначність|DisambigG",
        "ПЕРЕНАПРАВЛЕННЯ|ПЕРЕНАПР|перенаправление",
        "Зображення|Изображение",
        r"(\d+(-ті)?|[IVX]+ століття)( до н\. е\.)?",
        _latin(_RUSSIAN + "ґєії"),
    ),
    "vi": Conventions("Trang định hướng|Định hướng", "đổi", "Hình", r"(Thập niên|Thế kỷ) \d+( TCN)?", _latin(_FRENCH)),
    "zh": Conventions(
        "消歧义|消歧義",
        "重定向",
        "文件|档案|檔案|图像|圖像|图片",
        r"前?\d+(年代?|世纪|世紀)",
        "",
        template_aliases="模板|样板|樣板",
        category_aliases="分类|分類",
    ),
}
_LANGUAGES["nb"] = _LANGUAGES["no"]


def conventions_of(language: str) -> Conventions:
    return _LANGUAGES.get(language, Conventions())

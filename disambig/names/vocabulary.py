"""The closed classes of words around names, in their plain spelling."""

import re


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


MEN = word_set("mr mister sir lord herr monsieur senor signor father fr brother king prince sheikh")
WOMEN = word_set("mrs ms miss madam dame lady baroness frau madame mme mlle senora sra signora sister queen princess")
FORMS_OF_ADDRESS = word_set("mr mister mrs ms miss mx prof professor herr frau monsieur mme mlle senor senora sra")
"""Titles that are never the first word of a company's or a band's name."""
SHORT_TITLES = word_set("mr mrs ms mx dr drs prof rev revd fr hon rt sen rep gov pres gen col maj capt lt sgt cllr ing")
TITLES = (
    MEN
    | WOMEN
    | FORMS_OF_ADDRESS
    | SHORT_TITLES
    | word_set(
        """doctor reverend rabbi imam pastor bishop archbishop cardinal pope president senator congressman congresswoman
        governor mayor councillor minister chancellor secretary ambassador judge justice general colonel major captain
        lieutenant sergeant admiral commander inspector detective constable baron viscount honourable honorable"""
    )
)
BEFORE_GIVEN_NAME = word_set("sir dame")
CREDENTIALS = word_set(
    "phd dphil md dds dvm jd llb llm mba msc bsc rn cpa esq obe mbe cbe kbe dbe frs qc kc mp mep msp facs frcp"
)
GENERATIONS = {
    **dict.fromkeys(("sr", "snr", "senior"), "sr"),
    **dict.fromkeys(("jr", "jnr", "junior"), "jr"),
    **{numeral: numeral for numeral in ("ii", "iii", "iv")},
}
PARTICLES = word_set(
    "van von der den de del della di da das do dos du la le ter ten zu af al el bin ibn bint ben st saint"
)
LEGAL_FORMS = word_set(
    """inc incorporated corp corporation co company ltd limited llc llp lp plc gmbh ag kg sa sarl srl spa bv nv ab oy
    oyj asa pty pvt kk"""
)
OF_ORGANISATIONS = word_set(
    """university college school institute academy hospital bank group holdings industries systems technologies airlines
    airways motors foundation association society council committee commission ministry department agency party union
    club fc museum library records studios international partners services"""
)
FUNCTION_WORDS = word_set(
    """the a an and or but of in on at to for from with by as is was are were has had have he she it they we you his her
    its their this that who which when after before while if not"""
)
CALENDAR = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march july september october november
    december"""
)
"""Without the months that are given names too."""
CAPITALISED_WORDS = CALENDAR | word_set(
    """tory tories democrat republican conservative american british english scottish welsh irish french german spanish
    italian russian chinese japanese indian australian canadian briton englishman scot frenchman us uk ceo pm dj tv"""
)
"""They always have a capital, and often stand before a surname without being a given name."""

_SPANISH = word_set(
    """garcia moreno munoz romero alonso navarro torres ramos gil serrano blanco molina morales ortega
    delgado castro ortiz rubio marin sanz iglesias medina garrido cortes castillo santos lozano guerrero cano prieto
    cruz calvo gallego vidal herrera pena flores cabrera campos vega fuentes carrasco caballero reyes nieto aguilar
    pascual herrero santana hidalgo montero ferrer duran vargas mora arias carmona crespo soto rojas parra bravo
    gallardo rivera silva mendoza espinoza salazar contreras ruiz diaz chavez rios acosta miranda sandoval figueroa
    valencia zapatero llosa lorca obrador"""
)
_PATRONYMIC = re.compile(r"[a-z]{2,}[^aeiou]ez|[a-z]+[gq]uez")
_CHINESE = word_set(
    """wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he gao lin luo zheng liang xie song tang han
    deng cao zeng xiao tian dong pan yuan cai jiang du ye cheng su lu ding ren shen yao cui zhong tan fan liao jia xia
    fu bai zou meng xiong qin qiu yin xue duan hou shao mao qian dai xi wen"""
)
_KOREAN = word_set("kim lee park choi jung chung kang cho yoon jang lim moon ban roh son shin")
_SYLLABLE = r"(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])(?:i?ao|i?[aoe]ng?|u?ai|u?ei|ou|uang?|[iu]ng?|i[aeu]|u[aoe]|[aeiou])"
_PINYIN = re.compile(rf"(?:{_SYLLABLE}){{1,2}}")
_TWO_SYLLABLES = re.compile(r"\w{2,5}[- ]\w{2,5}")


def is_spanish_surname(word: str) -> bool:
    return word in _SPANISH or bool(_PATRONYMIC.fullmatch(word))


def is_east_asian_surname(word: str) -> bool:
    return word in _CHINESE or word in _KOREAN


def is_pinyin(word: str) -> bool:
    return bool(_PINYIN.fullmatch(word))


def has_family_name_first(first: str, rest: list[str]) -> bool:
    """As in "Li Xiaoming" and "Kim Jong-il", and unlike "Kim Clijsters". `rest` is in lower case, with its hyphens."""
    if is_east_asian_surname(rest[-1]):
        return False
    if first in _CHINESE:
        return is_pinyin("".join(rest).replace("-", ""))
    return first in _KOREAN and bool(_TWO_SYLLABLES.fullmatch(" ".join(rest)))

"""Words that show which country's law a text is about."""

from __future__ import annotations

import re

from legal_rag_router.normalise import title_words


def _any_of(names: str) -> str:
    return "|".join(name.strip().replace(" ", r"\s+") for name in names.split(","))


UK_NAME = re.compile(
    r"\b(?:UK|U\.K|United\s+Kingdom|Britain|British|England|English\s+(?:law|courts?)|Scotland"
    r"|Scottish|Scots|Wales|Welsh|Northern\s+(?:Ireland|Irish))\b|\b(?:in|under)\s+(?:the\s+)?uk\b"
)

_UK_INSTITUTIONS = """HMRC, HM Revenue, HM Treasury, Companies House, Acas, ACAS, NHS, Ofcom, Ofgem,
    Ofsted, DWP, DVLA, FCA, ICO, Home Office, Crown Court, House of Lords, Westminster, London,
    Secretary of State, [Ee]mployment [Tt]ribunals?, [Cc]ouncil [Tt]ax, National Insurance,
    Universal Credit, GBP, gov\\.uk, GOV\\.UK, ukpga, uksi"""
UK_SIGN = re.compile(rf"£|\b(?:{_any_of(_UK_INSTITUTIONS)})\b")

# Stems, so that "Australia" also finds "Australian".
_FOREIGN_PLACES = """
    Afghan, Africa, Alberta, Albania, Algeria, America, Anguilla, Antigua, Argentin,
    Auckland, Australia, Austria, Baham, Bahrain, Bangladesh, Barbad, Belgi, Belize, Bermud, Bhutan,
    Botswana, Brazil, Brisbane, British Columbia, Brunei, Bulgaria, Cameroon, Canad, Cayman, Chile,
    China, Chinese, Colombia, Croatia, Cypr, Czech, Danish, Delhi, Denmark, Dominica, Dubai, Dublin,
    Dutch, Egypt, Emirat, Estonia, Eswatini, Ethiopia, Fiji, Finland, Finnish, France, French,
    Gambia, German, Ghana, Gibraltar, Greece, Greek, Grenad, Guernsey, Guyan, Hong Kong, Hungar,
    Iceland, India, Indonesia, Iran, Iraq, Isle of Man, Israel, Ital[yi], Jamaica, Japan, Jersey,
    Kenya, Korea, Kuwait, Latvia, Lesotho, Liberia, Lithuania, Luxembourg, Malawi, Malaysia, Maldiv,
    Malta, Maltese, Manitoba, Manx, Mauriti, Melbourne, Mexic, Morocc, Mumbai, Myanmar, Namibia,
    Nepal, Netherlands, New Brunswick, New South Wales, New Zealand, Newfoundland, Nigeria,
    Northern Territory, Norw[ae], Nova Scotia, Ontario, Pakistan, Papua, Philippin, Poland, Polish,
    Portug, Qatar, Qu[eé]bec, Queensland, Romania, Russia, Rwanda, Saint Lucia, Samoa, Saskatchewan,
    Saudi, Seychell, Sierra Leone, Singapore, Slovak, Sloven, Spain, Spanish, Sri Lanka, Swed,
    Swiss, Switzerland, Sydney, Taiwan, Tanzania, Tasmania, Thai, Tonga, Toronto, Trinidad, Turk,
    Uganda, Ukrain, United States, Vanuatu, Victoria, Vietnam, Virgin Islands, Zambia, Zimbabwe,
    Alabama, Alaska, Arizona, Arkansas, California, Carolina, Colorado, Connecticut, Dakota,
    Delaware, Florida, Georgia, Hawaii, Idaho, Illinois, Iowa, Kansas, Kentucky, Louisiana, Maine,
    Maryland, Massachusetts, Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada,
    New England, New Hampshire, New York, Ohio, Oklahoma, Oregon, Pennsylvania, Rhode Island,
    Tennessee, Texa, Utah, Vermont, Virginia, Washington, Wisconsin, Wyoming"""
_FOREIGN_TERMS = """US, USA, U\\.S, NZ, NSW, Cth, Qld, Vic, UAE, BVI, USC, CFR, RSC, R\\.S\\.C, IRS,
    EEOC, OSHA, FTC, ATO, ASIC, SEBI, Oireachtas, D[aá]il, Lok Sabha, [Ff]ederal, Fair Work,
    (?<!Union.)Congress, Workplace Relations Commission, Revenue Commissioners,
    USD, AUD, NZD, CAD, SGD, INR, ZAR, EUR, Rs, dollars?, euros?, rupees?, lakhs?, crores?"""
_FOREIGN_IN_ANY_CASE = """australia, canad, new zealand, india, singapore, south africa, america"""
FOREIGN_SIGN = re.compile(
    rf"[$€₹₦]|\((?:WA|SA|Tas|ACT|NT|IE|Cap\.? ?\d+)\)"
    rf"|\b(?:{_any_of(_FOREIGN_PLACES)}|{_any_of(_FOREIGN_IN_ANY_CASE)}"
    rf"|(?:{_any_of(_FOREIGN_TERMS)})\b|(?<![Nn]orthern\s)(?:[Ii]reland|[Ii]rish)\b)"
)

# Much-cited Acts of other countries that are written the British way, often with no country named.
_FOREIGN_ACTS = """
    Affordable Care Act; Americans with Disabilities Act; CARES Act; CLOUD Act; Civil Rights Act;
    Clean Air Act 1970; Clean Water Act; Digital Markets Act; Digital Services Act;
    Digital Millennium Copyright Act; Dodd-Frank; Fair Credit Reporting Act; AI Act;
    Artificial Intelligence Act; Digital Operational Resilience Act; Cyber Resilience Act;
    Fair Labor Standards Act; Family and Medical Leave Act; Foreign Corrupt Practices Act;
    Health Insurance Portability and Accountability Act; Inflation Reduction Act; Patriot Act;
    Occupational Safety and Health Act; Sarbanes-Oxley; Securities Act 1933;
    Securities Exchange Act; Sherman Act; Equal Pay Act 1963; Freedom of Information Act 1966;
    Competition and Consumer Act 2010; Corporations Act 2001; Fair Work Act 2009;
    Family Law Act 1975; Migration Act 1958; Modern Slavery Act 2018; Online Safety Act 2021;
    Privacy Act 1974; Privacy Act 1988; Privacy Act 1993; Privacy Act 2020; Copyright Act 1968;
    Sex Discrimination Act 1984; Disability Discrimination Act 1992; Work Health and Safety Act;
    Companies Act 1993; Consumer Guarantees Act 1993; Employment Relations Act 2000;
    Health and Safety at Work Act 2015; Holidays Act 2003; Human Rights Act 1993;
    Residential Tenancies Act; Resource Management Act 1991; Companies Act 2014;
    Data Protection Act 1988; Employment Equality Act 1998;
    Organisation of Working Time Act 1997; Protected Disclosures Act 2014;
    Unfair Dismissals Act 1977; Companies Act 2013; Consumer Protection Act 1986;
    Consumer Protection Act 2019; Income Tax Act 1961; Information Technology Act 2000;
    Right to Information Act 2005; Personal Data Protection Act;
    Protection of Personal Information Act; Labour Relations Act 1995; Employment Standards Act;
    Basic Conditions of Employment Act; Employment Equity Act; Employment Act 1968"""
FOREIGN_ACTS = tuple(" ".join(title_words(title)) for title in _FOREIGN_ACTS.split(";"))

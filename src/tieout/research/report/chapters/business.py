"""What the company does."""

from tieout.research.models import Subject
from tieout.research.report.chapters.material import Material
from tieout.research.report.models import Chapter, ChapterKey


def business(material: Material) -> Chapter:
    return Chapter(ChapterKey.BUSINESS, "The business", (material.standing(Subject.BUSINESS),))

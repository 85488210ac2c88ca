import gzip

from scripts.corpus import fetch
from tests.support import corpus
from tests.support.corpus import ListedFile, needs_corpus
from tests.support.edgar import annual_report
from tests.support.pipeline import client_of


def test_listed_files_are_fetched_once_and_the_missing_are_named(edgar, tmp_path):
    edgar.register(1234, "Example Corp")
    edgar.page_size = 1
    old, new = edgar.file_annual(1234, 2023), edgar.file_annual(1234, 2024)
    renamed = ListedFile(1234, old, "our-name.htm", is_main=True)
    absent = ListedFile(1234, new, "ex99.htm", is_main=False)
    listing = "submissions/CIK0000001234.json"

    assert fetch(client_of(edgar), tmp_path, [renamed, absent], [listing]) == [absent.path]
    kept = gzip.decompress((tmp_path / f"{renamed.path}.gz").read_bytes())
    assert kept == annual_report("Example Corp", 1234, 2023)

    edgar.requests.clear()
    assert fetch(client_of(edgar), tmp_path, [renamed], [listing]) == []
    assert edgar.requests == []


@needs_corpus
def test_the_corpus_holds_every_listed_file():
    paths = [*(file.path for file in corpus.listed_files()), *corpus.OTHER_FILES]

    assert [path for path in paths if not (corpus.CORPUS / f"{path}.gz").exists()] == []

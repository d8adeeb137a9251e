import os

import pytest

from config.data_folder import folder_on_windows, move_out_of_the_store

OWN = "Twenties data"
PLAIN = "AppData/Local/twenties/twenties"
PYTHON = "PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"
STORE = f"AppData/Local/Packages/{PYTHON}/LocalCache/Local/twenties/twenties"


def fill(home, *folders):
    """Each was used later than the one before."""
    for day, name in enumerate(folders):
        (home / name).mkdir(parents=True)
        (database := home / name / "twenties.sqlite3").write_text(name)
        os.utime(database, (1e9 + day * 86400,) * 2)


@pytest.mark.parametrize(
    ("used", "found"),
    [
        ([], OWN),
        ([PLAIN], PLAIN),
        ([STORE], STORE),
        ([STORE, PLAIN], PLAIN),
        ([PLAIN, STORE], STORE),
        ([OWN, PLAIN], OWN),
    ],
    ids=["new", "plain", "store", "plain later", "store later", "own"],
)
def test_windows_finds_the_data_wherever_a_release_kept_it(tmp_path, used, found):
    fill(tmp_path, *used)
    assert folder_on_windows(tmp_path, tmp_path / "AppData/Local") == tmp_path / found


@pytest.mark.parametrize(("used", "found"), [(STORE, OWN), (PLAIN, PLAIN)], ids=["store", "plain"])
def test_only_data_that_would_go_with_the_stores_python_is_moved(tmp_path, used, found):
    fill(tmp_path, used)
    move_out_of_the_store(tmp_path, tmp_path / "AppData/Local")
    assert folder_on_windows(tmp_path, tmp_path / "AppData/Local") == tmp_path / found
    assert (tmp_path / found / "twenties.sqlite3").read_text() == used


def test_data_that_cannot_be_moved_is_used_where_it_is(tmp_path):
    fill(tmp_path, STORE)
    (tmp_path / OWN / "something else").mkdir(parents=True)
    move_out_of_the_store(tmp_path, tmp_path / "AppData/Local")
    assert folder_on_windows(tmp_path, tmp_path / "AppData/Local") == tmp_path / STORE

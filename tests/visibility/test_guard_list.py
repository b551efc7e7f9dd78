import pytest

from scripts.break_guards import GUARDS, ROOT


@pytest.mark.parametrize("guard", GUARDS, ids=lambda guard: guard.name)
def test_each_listed_guard_is_still_where_the_script_looks(guard):
    source = (ROOT / guard.file).read_text(encoding="utf-8")
    assert source.count(guard.code) == 1
    compile(source.replace(guard.code, guard.broken), guard.file, "exec")

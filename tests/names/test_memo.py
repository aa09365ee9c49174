from roommap.names.memo import Memo


def test_a_key_is_worked_out_once_until_the_memo_is_full():
    asked = []
    memo = Memo(lambda key: asked.append(key) or key.upper(), size=2)
    assert [memo[key] for key in "abaacca"] == list("ABAACCA")
    assert (asked, len(memo)) == (list("abca"), 2)

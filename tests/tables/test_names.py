from manors.tables.names import ready_made_name


def test_ready_made_names_share_no_word_at_a_table_and_differ_even_in_a_crowd():
    names = []
    for _ in range(200):
        names.append(ready_made_name(names))
    assert len({word for name in names[:8] for word in name.split()}) == 16
    assert len(set(names)) == 200

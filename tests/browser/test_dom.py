"""The one helper through which the client patches the page."""

PRELUDE = """
const { asIs, h, patch } = await import('/static/dom.js');
const root = document.body.appendChild(h('div'));
"""


def run(page, body):
    return page.evaluate(f"async () => {{ {PRELUDE} {body} }}")


def test_a_patched_element_equals_one_built_afresh_and_keeps_its_keyed_nodes(visit):
    faults = run(
        visit("/"),
        """
        let seed = 1;
        const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
        const children = (depth) => {
          const keys = ['a', 'b', 'c', null, null, null];
          return Array.from({length: below(5)}, () => depth && below(4) ? h(
            ['p', 'span', 'button'][below(3)],
            {'data-key': keys.splice(below(keys.length), 1)[0], title: below(2) ? `t${below(2)}` : null,
             '--size': below(3) || null},
            children(depth - 1),
          ) : `<b>${below(3)}`);
        };
        const faults = [];
        for (let turn = 0; turn < 300; turn++) {
          const wanted = h('div', {}, children(3));
          const copy = wanted.cloneNode(true);
          const keyed = [...root.children].filter((old) =>
            wanted.querySelector(`:scope > ${old.tagName}[data-key="${old.dataset.key}"]`));
          patch(root, [...wanted.childNodes]);
          if (!root.isEqualNode(copy) || keyed.some((old) => !old.isConnected)) faults.push(root.innerHTML);
        }
        return faults;
        """,
    )
    assert faults == []


def test_a_patch_keeps_what_the_reader_is_doing(visit):
    page = visit("/")
    moved = """
        const pressed = [];
        const draw = (keys, turn) => patch(root, keys.map((key) =>
          h('button', {'data-key': key, onclick: () => pressed.push(key + turn)}, key, turn)));
        draw(['a', 'b'], 1).lastChild.focus();
        draw(['b', 'a'], 2);
        document.activeElement.click();
        return pressed;
    """
    assert run(page, moved) == ["b2"]
    another_meaning = """
        patch(root, h('button', {}, 'Go on')).firstChild.focus();
        patch(root, h('button', {}, 'Leave'));
        return root.contains(document.activeElement);
    """
    assert run(page, another_meaning) is False
    fields = """
        const draw = () => patch(root, h('input', {value: 'sent'}), h('input', {value: 'sent'}),
                                 h('input', {type: 'checkbox'}), h('details'));
        const [typing, left, box, details] = draw().children;
        typing.value = left.value = 'typed';
        box.checked = details.open = true;
        typing.focus();
        draw();
        return [typing.value, left.value, box.checked, details.open];
    """
    assert run(page, fields) == ["typed", "sent", False, True]
    own = """
        const [clock, canvas] = [asIs(h('p')), h('canvas')];
        patch(root, h('div', {}, h('p'), h('canvas')));
        patch(root, h('div', {}, clock, canvas));
        return [clock.isConnected, canvas.isConnected];
    """
    assert run(page, own) == [True, True]

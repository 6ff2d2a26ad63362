// Whether a page's elements lie where they should.
import assert from 'node:assert/strict';

// Boxes are rounded to whole pixels in places.
const slack = 1.5;
const shared = (a, b, start, length) =>
  Math.min(a[start] + a[length], b[start] + b[length]) - Math.max(a[start], b[start]);
const overlap = (a, b) => shared(a, b, 'x', 'width') > slack && shared(a, b, 'y', 'height') > slack;
const holds = (outer, inner) =>
  shared(outer, inner, 'x', 'width') >= inner.width - slack &&
  shared(outer, inner, 'y', 'height') >= inner.height - slack;

/** No element is empty, leaves its panel or the window's sides, lies on another, or shows an unfilled text. */
export async function assertTidy(explorer, context) {
  const elements = (await explorer.elements()).filter(({ id }) => id !== 'explanation');
  const { width } = explorer.page.viewportSize();
  const byId = new Map(elements.map((element) => [element.id, element]));
  const panelOf = (element) =>
    !element || element.id.startsWith('panel.') ? element : panelOf(byId.get(element.parent));
  const leaves = elements.filter(({ role }) => role !== 'group');
  const panels = elements.filter(({ id }) => id.startsWith('panel.'));
  const faults = elements.filter((element) => byId.get(element.id) !== element).map(({ id }) => `${id} is there twice`);

  for (const element of leaves) {
    const { id, box, label, value, hint } = element;
    const panel = panelOf(element);
    if (!(box.width >= 1 && box.height >= 1)) faults.push(`${id} has no room`);
    if (box.x < -slack || box.x + box.width > width + slack) faults.push(`${id} leaves the window`);
    if (panel && shared(panel.box, box, 'x', 'width') < box.width - slack) faults.push(`${id} leaves ${panel.id}`);
    if (/\{\w+\}|\b(nan|inf)\b/.test(`${label} ${value} ${hint}`)) faults.push(`${id} says ${label} ${value} ${hint}`);
  }
  // A chart may hold its parts, and a figure its note.
  const mayHold = (outer, inner) => outer.role === 'image' || inner.id.startsWith(`${outer.id}.`);
  const nested = (a, b) => (mayHold(a, b) && holds(a.box, b.box)) || (mayHold(b, a) && holds(b.box, a.box));
  // The results scroll away behind a phone's sheet.
  const layers = Map.groupBy(panels, ({ parent }) => parent === 'sheet').values();
  for (const group of [...layers, ...Map.groupBy(leaves, (leaf) => panelOf(leaf) ?? leaf.parent).values()]) {
    for (const [index, a] of group.entries()) {
      for (const b of group.slice(0, index)) {
        if (overlap(a.box, b.box) && !nested(a, b)) faults.push(`${a.id} lies on ${b.id}`);
      }
    }
  }
  assert.deepEqual(faults, [], `${context}: ${faults.join('; ')}`);
}

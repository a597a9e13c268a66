// Describes a page and brings the document into line with it. Elements are kept, so that pawns glide and focus stays.
// A string only ever becomes a text node or an attribute's value, never markup.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["checked", "selected"]; // the user changes these, so they are compared with the element

/** `selector` is "tag.class.class". `class` holds further classes by condition, and `vars` CSS variables. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = children[0]?.constructor === Object && !children[0].tag;
  const { key, vars = {}, class: chosen = {}, ...props } = hasProps ? children.shift() : {};
  props.class = [...classes, ...Object.keys(chosen).filter((name) => chosen[name])].join(" ") || null;
  return { tag: tag || "div", key: `${selector} ${key ?? ""}`, props, vars, children };
}

export function render(parent, ...children) {
  const wanted = children.flat(Infinity).filter((child) => child || child === 0);
  const spare = [...parent.childNodes];
  const nodes = wanted.map((child) => {
    const at = spare.findIndex((node) => node.described?.key === child.key);
    return at < 0 ? create(parent, child) : spare.splice(at, 1)[0];
  });
  spare.forEach((node) => node.remove());
  nodes.forEach((node, at) => {
    update(node, wanted[at]);
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function create(parent, { tag }) {
  if (!tag) return document.createTextNode("");
  const drawn = tag === "svg" || parent.namespaceURI === SVG;
  return drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(node, child) {
  if (!child.tag) {
    if (node.data !== String(child)) node.data = child;
    return;
  }
  const before = node.described ?? { props: {}, vars: {} };
  for (const name of Object.keys({ ...before.props, ...child.props })) {
    const value = child.props[name];
    if (LIVE_PROPERTIES.includes(name)) {
      if (node[name] !== Boolean(value)) node[name] = Boolean(value);
    } else if (name.startsWith("on")) node[name] = value || null;
    else if (value === before.props[name]) continue;
    else if (value === null || value === undefined || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  for (const name of Object.keys({ ...before.vars, ...child.vars })) {
    if (child.vars[name] !== before.vars[name]) node.style.setProperty(`--${name}`, child.vars[name] ?? "");
  }
  node.described = child;
  render(node, child.children);
}

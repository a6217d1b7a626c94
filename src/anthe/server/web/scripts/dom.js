export const byId = (id) => document.getElementById(id);

/** Build an element. Strings become text nodes, so a user's text is never read as HTML. */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

/** Like replaceChildren, for a list that may be too long to pass as arguments. */
export function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
  return parent;
}

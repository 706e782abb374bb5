/** The elements that a node is drawn inside, nearest first, through slots and shadow roots. */
export function ancestorsOf(node: Node): Element[] {
  const ancestors = [];
  for (let above = parentOf(node); above; above = parentOf(above)) ancestors.push(above);
  return ancestors;
}

function parentOf(node: Node): Element | null {
  const { assignedSlot, parentNode, parentElement } = node as Element;
  return assignedSlot ?? (parentNode instanceof ShadowRoot ? parentNode.host : parentElement);
}

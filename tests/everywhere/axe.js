// Running axe at little cost.

/** Axe takes its time over each element, so a long list keeps one item of each shape. */
window.dropRepeats = () => {
  const shapeOf = (item) => [item.parentElement, item, ...item.querySelectorAll("*")].map((each) => each.tagName + each.classList).join();
  const seen = new Set();
  for (const item of document.querySelectorAll("option, tbody > tr, main li, article, .opblock")) {
    if (!item.isConnected) continue;
    const shape = shapeOf(item);
    if (seen.has(shape) && item.previousElementSibling && !item.matches(":checked, :has([aria-current])")) item.remove();
    seen.add(shape);
  }
};

/** Each rule that is broken, and where. `rules` names some of them or their tags, or is null for all. */
window.axeFaults = async (rules) => {
  const options = { preload: false, selectors: false, resultTypes: ["violations"], ...(rules && { runOnly: rules }) };
  const { violations } = await axe.run(options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
};

// What would stop someone who has only a keyboard. Runs before the page's own scripts, to see what they listen for.

(() => {
  const CONTROL = "a[href], button, input:not([type=hidden]), select, textarea, summary, [tabindex]";
  const POINTER_EVENTS = ["click", "dblclick", "mousedown", "pointerdown", "touchstart"];

  // Pictures in which a pointer can do what the controls beside them do.
  const PICTURES = "#board, .disc";

  const listening = new WeakSet();
  const listen = EventTarget.prototype.addEventListener;
  Element.prototype.addEventListener = function (kind, ...rest) {
    if (POINTER_EVENTS.includes(kind)) listening.add(this);
    return listen.call(this, kind, ...rest);
  };

  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const told = (fault) => (element) => `${fault}: ${element.outerHTML.slice(0, 120)}`;
  const kindOf = (element) => [element, element.parentElement].map((each) => `${each.tagName}.${each.classList}.${each.type}.${each.tabIndex}`).join();
  const oneOfEachKind = (elements) => [...new Map(elements.map((each) => [kindOf(each), each])).values()];

  function answersOnlyToAPointer(element) {
    const answers = listening.has(element) || element.onclick || getComputedStyle(element).cursor === "pointer";
    // A listener on a container is there for the controls inside it.
    return answers && !element.matches(`form, ${PICTURES}`) && !element.closest(`${CONTROL}, label`) && !element.querySelector(CONTROL);
  }

  function isOutlined(element) {
    const { outlineStyle, outlineWidth, outlineColor, opacity } = getComputedStyle(element);
    const drawn = outlineStyle !== "none" && parseFloat(outlineWidth) >= 2 && !/^rgba.*, 0\)$/.test(outlineColor);
    return drawn && opacity > 0 && element.getBoundingClientRect().width > 2;
  }

  function faultOf(control) {
    if (control.tabIndex < 0) {
      const twin = [...control.parentElement.children].some((each) => each.tabIndex === 0);
      return control.matches("a, button, input, select") && !control.matches(PICTURES) && !twin && "Tab passes over it";
    }
    if (control.tabIndex > 0) return "it is out of order";
    control.focus({ preventScroll: true });
    if (document.activeElement !== control) return "it takes no focus";
    // A hidden radio button shows its focus on its label.
    const marks = [control, control.nextElementSibling, control.parentElement, ...(control.labels ?? [])];
    return !marks.filter(Boolean).some(isOutlined) && "its focus cannot be seen";
  }

  function cannotBeSkipped() {
    const first = document.querySelector(`body :is(${CONTROL})`);
    return !(first.hash && document.querySelector(first.hash)?.matches("main"));
  }

  window.keyboardFaults = () => [
    ...shown("header nav").filter(cannotBeSkipped).map(told("no link skips it")),
    ...oneOfEachKind(shown("body *")).filter(answersOnlyToAPointer).map(told("only a pointer can work it")),
    ...oneOfEachKind(shown(`:is(${CONTROL}):not(:disabled)`)).flatMap((control) => {
      const fault = faultOf(control);
      return fault ? [told(fault)(control)] : [];
    }),
  ];
})();

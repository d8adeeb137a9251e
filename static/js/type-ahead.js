// Suggests known players under a name field, as an ARIA combobox. Without it the field still takes a name.

const NEW_PLAYER = "new";
const PAUSE_MS = 100;

function typeAhead(box) {
  const [name, town, known] = ["name", "town", "known"].map((part) => box.querySelector(`[name$="-${part}"]`));
  const list = box.querySelector("[role=listbox]");
  let players = [];
  let active = -1;
  // Filled in by choosing a player, and so cleared with them. A town that was typed stays.
  let townOnRecord = "";
  let timer;

  name.setAttribute("role", "combobox");
  name.setAttribute("aria-autocomplete", "list");
  name.setAttribute("aria-controls", list.id);

  function highlight(index) {
    active = index;
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === index));
    if (index < 0) name.removeAttribute("aria-activedescendant");
    else name.setAttribute("aria-activedescendant", list.children[index].id);
  }

  function option(player, index) {
    const item = Object.assign(document.createElement("li"), { id: `${list.id}-${index}` });
    const about = Object.assign(document.createElement("span"), { className: "muted small", textContent: player.about });
    item.setAttribute("role", "option");
    item.append(`${player.name} `, about);
    item.addEventListener("click", () => choose(player));
    return item;
  }

  function show(found) {
    players = found;
    list.replaceChildren(...found.map(option));
    list.hidden = found.length === 0;
    name.setAttribute("aria-expanded", !list.hidden);
    highlight(-1);
  }

  function choose(player) {
    name.value = player.name;
    known.value = player.id;
    if (!town.value) town.value = townOnRecord = player.town ?? "";
    show([]);
  }

  async function suggest() {
    const typed = name.value;
    const address = `${box.dataset.typeAhead}?${new URLSearchParams({ q: typed })}`;
    const answer = await fetch(address).then((response) => response.json()).catch(() => ({ players: [] }));
    if (typed !== name.value || document.activeElement !== name) return;
    const newcomer = { id: NEW_PLAYER, name: typed.trim(), about: box.dataset.newText };
    show(answer.players.length ? [...answer.players, newcomer] : []);
    box.querySelector("[aria-live]").textContent = list.hidden ? "" : box.dataset.countText.replace("{count}", answer.players.length);
  }

  name.addEventListener("input", () => {
    if (town.value === townOnRecord) town.value = "";
    townOnRecord = "";
    known.value = "";
    highlight(-1);
    clearTimeout(timer);
    if (name.value.trim()) timer = setTimeout(suggest, PAUSE_MS);
    else show([]);
  });

  name.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    if (event.key === "ArrowDown") highlight((active + 1) % players.length);
    else if (event.key === "ArrowUp") highlight((active > 0 ? active : players.length) - 1);
    else if (event.key === "Escape") show([]);
    else if (active >= 0 && ["Enter", "Tab"].includes(event.key)) choose(players[active]);
    else return;
    if (event.key !== "Tab") event.preventDefault();
  });

  // A press on the list must not take the focus, which would close it before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  name.addEventListener("blur", () => show([]));
  show([]);
  // The server has asked which player is meant.
  if (name.value && name.getAttribute("aria-invalid")) {
    name.addEventListener("focus", suggest);
    suggest();
  }
}

document.querySelectorAll("[data-type-ahead]").forEach(typeAhead);

// Controls whose second click would undo the first, or hit whatever the redraw put in their place.
const ONE_CLICK = `[data-testid=stButton], [data-testid=stButtonGroup], [data-testid=stCheckbox],
  [data-testid=stMenuButton], [data-testid=stPopoverButton],
  .word-box button, .coding-answers button, .coding-skip`

function countDoubleClicksOnce() {
  let repeated = false
  const on = (type, listener) => addEventListener(type, listener, { capture: true })
  on("mousedown", event => {
    // Of a burst of clicks every other one counts, so that Undo does not seem stuck.
    repeated = event.detail % 2 === 0 && event.detail > 0 && !!event.target.closest(ONE_CLICK)
    if (repeated) event.target.dispatchEvent(new PointerEvent("pointercancel", { bubbles: true }))
  })
  for (const type of ["pointerdown", "keydown"]) on(type, () => (repeated = false))
  for (const type of ["mousedown", "pointerup", "mouseup", "click", "dblclick"]) {
    on(type, event => {
      if (!repeated) return
      event.preventDefault()
      event.stopImmediatePropagation()
    })
  }
}

// A table's buttons act on `pointerup`, and only the `click` after it tells a second from a first.
function countTableClicksOnce() {
  let isSecond = false
  addEventListener("click", ({ detail }) => (isSecond = detail % 2 === 0), { capture: true })
  const hold = event => {
    const isInTable = event.target.closest?.('[class*="_status_table"] .dvn-scroller')
    if (!(isInTable && event.isTrusted && event.pointerType === "mouse")) return
    event.stopImmediatePropagation()
    isSecond = false
    setTimeout(() => {
      event.target.dispatchEvent(new PointerEvent(isSecond ? "pointercancel" : "pointerup", event))
    })
  }
  addEventListener("pointerup", hold, { capture: true })
}

// Streamlit answers this by reading the address again, and running the page.
const rerun = () => dispatchEvent(new PopStateEvent("popstate"))

// The address names this tab's project, though a page switch clears it and Back brings an old one.
// A link's study goes, or Back and a reload would open it again.
function keepAddress(project) {
  const address = new URL(location)
  const { searchParams } = address
  const named = searchParams.get("project")
  const misleads = searchParams.has("study") || (named && !named.endsWith(project.id))
  if (!misleads && named === project.address) return
  searchParams.delete("study")
  searchParams.set("project", project.address)
  history.replaceState(history.state, "", address)
  if (misleads) rerun() // Streamlit keeps a copy of the address
}

// Back may load a page from before this tab had its project. Says whether it leaves that page.
function returnToOwnProject(shown) {
  const own = sessionStorage.getItem("sweat-project")
  const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward"
  if (!cameBack || !own || own.endsWith(shown.id)) return false
  location.replace(`?project=${own}`)
  return true
}

// A server that has restarted knows nothing of the page's buttons until it has run the page.
function rerunOnReconnection() {
  const app = document.querySelector("[data-testid=stApp]")
  const changed = () => app.dataset.testConnectionState === "CONNECTED" && rerun()
  new MutationObserver(changed).observe(app, { attributeFilter: ["data-test-connection-state"] })
}

// A widget that binding.py or widget_keys.py replaces hands the focus to its successor.
function keepFocus() {
  let focused, name
  const remember = ({ target }) => {
    focused = target
    name = target.closest("[class*=st-key-]")?.className.match(/st-key-[\w-]+?(?=--\d|\s|$)/)?.[0]
  }
  addEventListener("focusin", remember)
  addEventListener("pointerdown", () => (name = null))
  const observer = new MutationObserver(() => {
    if (!name || focused.isConnected || document.activeElement !== document.body) return
    const successor = `[class*="${name}--"] ${focused.localName}:not([aria-label^=Help])`
    document.querySelector(successor)?.focus({ preventScroll: true })
  })
  observer.observe(document.body, { childList: true, subtree: true })
}

// Streamlit takes a text when it loses the focus, but Escape closes its popover before that.
function keepTextOnEscape() {
  const leave = ({ key, target }) => {
    if (key === "Escape" && target.matches("[data-testid=stPopoverBody] textarea")) target.blur()
  }
  addEventListener("keydown", leave, { capture: true })
}

// A dialog hears Escape only while it has the focus, which a field that gets hidden takes away.
function closeDialogWithoutFocus() {
  addEventListener("keydown", ({ key, target }) => {
    if (key !== "Escape" || target !== document.body) return
    document.querySelector("[data-testid=stDialog] button[aria-label=Close]")?.click()
  })
}

// Once a tab. Returns a function to call with the project, whenever that changes.
function install() {
  let project
  countDoubleClicksOnce()
  countTableClicksOnce()
  keepFocus()
  keepTextOnEscape()
  closeDialogWithoutFocus()
  rerunOnReconnection()
  const redraws = { childList: true, subtree: true, attributeFilter: ["data-test-script-state"] }
  new MutationObserver(() => keepAddress(project)).observe(document.body, redraws)
  const otherTabs = new BroadcastChannel("sweat-projects")
  otherTabs.onmessage = ({ data }) => {
    if (data.id === project.id && data.revision > project.revision) rerun()
  }
  return latest => {
    project = latest
    keepAddress(project)
    sessionStorage.setItem("sweat-project", project.address)
    otherTabs.postMessage(project)
  }
}

export default function ({ data }) {
  if (!window.sweatGuards && returnToOwnProject(data)) return
  window.sweatGuards ??= install()
  window.sweatGuards(data)
}

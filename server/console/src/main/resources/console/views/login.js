import { logIn } from "../api.js";
import { element, fill, notice } from "../dom.js";

/** @param {() => void} loggedIn */
export function loginView(loggedIn) {
  const user = element("input", { name: "user", autocomplete: "username", required: true });
  const password = element("input", {
    name: "password",
    type: "password",
    autocomplete: "current-password",
    required: true,
  });
  const refusal = element("div");
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    logIn(user.value, password.value).then(loggedIn, (/** @type {Error} */ failure) =>
      fill(refusal, notice("error", failure.message)),
    );
  };
  return element(
    "form",
    { className: "panel login", onsubmit: submit },
    element("h1", {}, "Log in to Rollcall"),
    element("label", {}, "User", user),
    element("label", {}, "Password", password),
    refusal,
    element("button", "primary", "Log in"),
  );
}

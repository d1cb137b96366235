// Requests to the server. routes.py answers them.

export const SILENT =
  "tentiles is not answering. Your design is safe in this tab. " +
  "If you closed the window in which tentiles runs, start it again.";

/** The server gave no answer at all, so the same request may work later. */
export class Silence extends Error {}

async function request(path, options) {
  let response;
  try {
    response = await fetch(`/api/${path}`, options);
  } catch {
    throw new Silence(SILENT);
  }
  if (response.status === 409) throw new Error((await response.json()).message);
  if (!response.ok) {
    throw new Error("Something went wrong in tentiles. The window in which it runs says what.");
  }
  return response;
}

function asJson(method, value) {
  return { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(value) };
}

export async function get(path) {
  return (await request(path)).json();
}

export async function send(path, value, method = "POST") {
  return (await request(path, asJson(method, value))).json();
}

export async function sendFile(path, file) {
  const address = `${path}?name=${encodeURIComponent(file.name)}`;
  return (await request(address, { method: "POST", body: file })).json();
}

/** Hand a file to the browser's downloads. */
export function offer(name, blob) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Download what the server makes of a draft, and give the file's name. */
export async function download(path, draft) {
  const response = await request(path, asJson("POST", draft));
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  offer(name, await response.blob());
  return name;
}

export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** A function that runs `job` now, or once more after the run that is under way. */
export function latestOnly(job) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      isRunning = false;
    }
  };
}

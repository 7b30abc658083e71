// Requests to the daemon. Paths are relative, such as "api/me", so that a proxy's prefix works.

const TIMEOUT_MS = 15000;
/** No answer, or a proxy's in place of the daemon's. */
export const OUT_OF_REACH = [0, 502, 503, 504];

/** @typedef {import("./sentence.js").Sentence} Sentence */

export class ApiError extends Error {
    /**
     * @param {number} status 0 if there was no answer.
     * @param {{error: string, sentence?: Sentence} & Partial<Sentence>} refusal
     */
    constructor(status, refusal) {
        const { error, code, args, sentence } = refusal;
        super(error);
        this.status = status;
        this.refusal = refusal;
        /** The cause, with whatever context stands around it. */
        this.sentence = sentence ?? (code ? { code, args } : null);
    }
}

/** The secret at the end of a personal link, without what a chat program may have added to it. */
export const linkToken = () => /^#([\w-]*)/.exec(location.hash)?.[1] ?? "";

/** @param {unknown} error @returns {number} The HTTP status, or 0 if there was no answer. */
export const statusOf = (error) => error instanceof ApiError ? error.status : 0;

/**
 * A GET, or with a body a POST: of JSON, or of a Blob's bytes. It gives the answer's JSON, or
 * throws an ApiError.
 * @param {string} path
 * @param {{token?: string, body?: unknown, cache?: RequestCache, timeoutMs?: number}} options
 * @returns {Promise<any>}
 */
export async function request(path, options = {}) {
    const { token, body, cache = "no-store", timeoutMs = TIMEOUT_MS } = options;
    const isJson = body && !(body instanceof Blob);
    const headers = new Headers(isJson ? { "Content-Type": "application/json" } : {});
    if (token) headers.set("Authorization", `Bearer ${token}`);
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), timeoutMs);
    try {
        const response = await fetch(path, {
            method: body ? "POST" : "GET", headers, cache, signal: timeout.signal,
            body: body instanceof Blob ? body : JSON.stringify(body ?? undefined),
        });
        if (response.ok) return await response.json();
        const refusal = await response.json().catch(() => ({}));
        throw new ApiError(response.status, { error: response.statusText, ...refusal });
    } catch (error) {
        throw error instanceof ApiError ? error : new ApiError(0, { error: String(error) });
    } finally {
        clearTimeout(timer);
    }
}

/** @param {string} name */
export const tournamentPath = (name) => `api/tournaments/${encodeURIComponent(name)}`;

/** A ladder's matches can be very many, so its report is cut to the few that end at `until`.
 * @param {string} name @param {number | "latest"} until */
export const requestReport = (name, until = "latest") =>
    request(`${tournamentPath(name)}?until=${until}`);

/** @param {string} name @param {string} language @param {string} format */
export const reportPath = (name, language, format = "html") =>
    `${tournamentPath(name)}/report.${format}?lang=${language}`;

/**
 * Wraps a refetch so that it runs at once if it can, never twice at a time and at most once in an
 * interval. A call that comes too early is not lost: one more run follows.
 * @param {() => Promise<unknown>} task
 * @param {number} intervalMs
 */
export function throttled(task, intervalMs) {
    let busy = false, wanted = false;
    return async function run() {
        wanted = busy;
        if (busy) return;
        busy = true;
        try {
            await task();
        } finally {
            setTimeout(() => {
                busy = false;
                if (wanted) run();
            }, intervalMs);
        }
    };
}

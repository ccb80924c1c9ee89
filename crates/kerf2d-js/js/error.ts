/** The kinds of refusal. Match on these, since messages may change. Later releases may add codes. */
export type ErrorCode =
  | "wrongType"
  | "unknownOption"
  | "notFinite"
  | "outOfRange"
  | "badCount"
  | "noArea"
  | "invalid"
  | "staleHandle"
  | "foreignHandle"
  | "disposed"
  | "busy"
  | "notLoaded"
  | "crashed";

/** Why a call was refused. */
export class PhysicsError extends Error {
  override readonly name = "PhysicsError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

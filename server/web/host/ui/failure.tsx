import type { JSX } from 'preact';

export function Failure({ error }: { error: Error | undefined }): JSX.Element | null {
  return error ? (
    <p class="notice bad failure" role="alert">
      {error.message}
    </p>
  ) : null;
}

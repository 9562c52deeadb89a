import type { JSX } from 'preact';
import { type Identity, type NewRoom, TallyroomError } from 'tallyroom-client';
import { SelectField, TextField } from '../host/ui/fields.tsx';

export interface IdentityChoice {
  identity: Identity;
  /** A secret, PEM or JWK, as pasted. */
  key: string;
}

const CHOICES: Record<Identity, string> = {
  open: 'Anyone with the code',
  invite: 'Only people with an invite',
  jwt: 'Only people signed in to my app',
};

const HINTS: Record<Identity, string> = {
  open: 'One vote per browser. Someone with two browsers can vote twice.',
  invite: 'One vote per person. You hand out personal links or QR cards.',
  jwt: 'One vote per person. Your app signs a token (JWT) for each user.',
};

function readJwk(pasted: string): JsonWebKey {
  try {
    return JSON.parse(pasted);
  } catch {
    const message = 'The key starts like a JWK, but is cut off or damaged. Paste all of it, from { to }.';
    throw new TallyroomError({ code: 'invalid', message });
  }
}

export function identityOf({ identity, key }: IdentityChoice): Pick<NewRoom, 'identity' | 'jwt'> {
  if (identity !== 'jwt') return { identity };
  const pasted = key.trim();
  if (pasted.startsWith('{')) return { identity, jwt: { publicKey: readJwk(pasted) } };
  return { identity, jwt: pasted.includes('-----BEGIN ') ? { publicKey: pasted } : { secret: pasted } };
}

export function IdentityFields(props: { value: IdentityChoice; onChange(value: IdentityChoice): void }): JSX.Element {
  const { value, onChange } = props;
  return (
    <>
      <SelectField
        label="Who can vote"
        choices={CHOICES}
        value={value.identity}
        onChange={(identity) => onChange({ ...value, identity })}
      />
      <p class="hint">{HINTS[value.identity]} This cannot be changed later.</p>
      {value.identity === 'jwt' && (
        <TextField
          label="Key that checks the tokens"
          hint="Your app’s public key as PEM or JWK, or an HS256 secret of at least 32 characters."
          type="lines"
          required
          value={value.key}
          onChange={(key) => onChange({ ...value, key })}
        />
      )}
    </>
  );
}

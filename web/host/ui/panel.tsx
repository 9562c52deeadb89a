import type { ComponentChildren, JSX } from 'preact';

export function Panel({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="card stack">
      <h2 dir="auto">{title}</h2>
      {children}
    </section>
  );
}

/** A line in a panel: what something is, and beside it the buttons for it. */
export function Entry(props: { title: string; hint: ComponentChildren; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="panel-entry">
      <div>
        <h3>{props.title}</h3>
        <p class="hint">{props.hint}</p>
      </div>
      <div class="row">{props.children}</div>
    </div>
  );
}

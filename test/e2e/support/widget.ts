// The widget as a visitor uses it, found by its public parts.
import { expect, type Page } from '@playwright/test';

export class Widget {
  constructor(readonly page: Page) {}

  part(name: string) {
    return this.page.locator(`[part~="${name}"]`);
  }

  button(name: string) {
    return this.part('panel').getByRole('button', { name, exact: true });
  }

  get replies() {
    return this.part('assistant-message');
  }

  get sent() {
    return this.part('user-message');
  }

  async open() {
    await this.part('launcher').click();
    await this.connected();
  }

  async connected() {
    await expect(this.part('header')).toContainText('Online');
  }

  async send(text: string) {
    await this.part('input').fill(text);
    await this.part('input').press('Enter');
  }

  /** Resolves once no turn is running. */
  async idle() {
    await expect(this.part('stop')).toBeHidden();
  }
}

import type { ClientCore } from '../../client/core.js';
import type { Attachment } from '../../protocol/attachments.js';
import { onDemand } from '../features/on-demand.js';
import type { GivenFile } from './chat.js';
import type { DraftFiles } from './draft-files.js';
import type { Page } from './page.js';

const loadFiles = onDemand(() => import('./draft-files.js'));

/** Sends what the visitor has written, and gives it back to them if the gateway will not take it. */
export class Draft {
  /** Its code is fetched for the first file. */
  files?: DraftFiles;
  /** Files wait here for that code, so that none is lost and no message leaves without them. */
  readonly #given: GivenFile[] = [];

  constructor(
    private readonly core: ClientCore,
    private readonly page: Page,
  ) {
    page.onUserChange = () => {
      this.#given.length = 0;
      this.files?.clear();
    };
  }

  get hasFiles(): boolean {
    const held = this.files?.list ?? this.core.tab.state.draftAttachments ?? [];
    return this.#given.length + held.length > 0;
  }

  async withFiles(added: GivenFile[] = []): Promise<DraftFiles> {
    this.#given.push(...added);
    this.core.changes.notify();
    const chunk = await loadFiles();
    this.files ??= new chunk.DraftFiles(this.core);
    this.files.add(this.#given.splice(0));
    return this.files;
  }

  async send(text: string, attachments?: readonly Attachment[]): Promise<void> {
    const { conversation, controls } = this.core;
    this.page.markAtRest();
    try {
      await controls.send(text, attachments);
    } catch (error) {
      // After a change of user, the text is the earlier one's.
      if (conversation === this.core.conversation) this.page.handBack(text, attachments);
      throw error;
    }
  }

  async sendWhole(): Promise<void> {
    const { tab } = this.core;
    if (this.hasFiles) {
      const unlisted = this.#given.length > 0;
      const files = await this.withFiles();
      // The visitor has not yet seen that a file was refused.
      if (unlisted && files.list.some(({ state }) => state === 'refused')) return;
      if (!(await files.allUploaded())) return;
    }
    const { draft, draftAttachments } = tab.state;
    if (!draft.trim() && !draftAttachments?.length) return;
    this.files?.clear();
    tab.update({ draft: '', draftAttachments: [] });
    await this.send(draft.trim(), draftAttachments);
  }
}

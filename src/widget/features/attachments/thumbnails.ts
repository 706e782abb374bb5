import { noChange, type ElementPart } from 'lit';
import { Directive, directive } from 'lit/directive.js';

/** Sharp at the size of a sent image on a dense screen. */
const LONGEST_SIDE_PX = 480;

/** Draws small copies of images on canvases. Unlike an `<img>`, that needs nothing of the page's CSP. */
export class Thumbnails {
  readonly #pictures = new Map<string, Promise<HTMLCanvasElement | undefined>>();
  readonly #unseen = new WeakMap<Element, () => Promise<void>>();
  /** A long conversation fetches only the images that the visitor scrolls to. */
  readonly #sightings = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      this.#sightings.unobserve(target);
      void this.#unseen.get(target)?.();
    }
  });

  /** Lets a stored file show the picture that was made while it was uploaded. */
  share(key: string, id: string): void {
    const picture = this.#pictures.get(key);
    if (picture) this.#pictures.set(id, picture);
  }

  forget(): void {
    this.#pictures.clear();
  }

  draw(canvas: HTMLCanvasElement, key: string, read: () => Blob | Promise<Blob>): void {
    this.#unseen.set(canvas, async () => {
      const making = this.#pictures.get(key) ?? shrunk(read).catch(() => undefined);
      this.#pictures.set(key, making);
      const picture = await making;
      // The icon stays, and the file can still be downloaded.
      if (!picture) return void this.#pictures.delete(key);
      Object.assign(canvas, { width: picture.width, height: picture.height });
      canvas.getContext('2d')?.drawImage(picture, 0, 0);
      canvas.classList.add('drawn');
    });
    this.#sightings.observe(canvas);
  }
}

async function shrunk(read: () => Blob | Promise<Blob>): Promise<HTMLCanvasElement> {
  const image = await createImageBitmap(await read());
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(image.width, image.height));
  const picture = document.createElement('canvas');
  picture.width = Math.ceil(image.width * scale);
  picture.height = Math.ceil(image.height * scale);
  const context = picture.getContext('2d') as CanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, picture.width, picture.height);
  image.close();
  return picture;
}

type Source = [thumbnails: Thumbnails, key: string, read: () => Blob | Promise<Blob>];

class Thumbnail extends Directive {
  #key?: string;

  render(..._source: Source) {
    return noChange;
  }

  override update({ element }: ElementPart, [thumbnails, key, read]: Source) {
    if (key !== this.#key) {
      element.classList.remove('drawn');
      thumbnails.draw(element as HTMLCanvasElement, key, read);
    }
    this.#key = key;
    return noChange;
  }
}

/** Draws an image into the canvas that it stands on. */
export const thumbnail = directive(Thumbnail);

export interface Stay {
  id: string;
  name: string;
  place: string;
  blurb: string;
  /** Euros. */
  nightly: number;
  sleeps: number;
}

export const STAYS = [
  {
    id: 'birch-cabin',
    name: 'Birch Cabin',
    place: 'Lake Saimaa, Finland',
    blurb: 'A wood stove, a sauna and a rowing boat of your own.',
    nightly: 140,
    sleeps: 4,
  },
  {
    id: 'harbour-loft',
    name: 'Harbour Loft',
    place: 'Bergen, Norway',
    blurb: 'The top floor of an old net store, right on the quay.',
    nightly: 165,
    sleeps: 2,
  },
  {
    id: 'dune-house',
    name: 'Dune House',
    place: 'Comporta, Portugal',
    blurb: 'White walls, deep shade and a sandy path to the sea.',
    nightly: 210,
    sleeps: 6,
  },
  {
    id: 'alpine-hut',
    name: 'Alpine Hut',
    place: 'Val Gardena, Italy',
    blurb: 'Above the tree line, with nothing but stars after dark.',
    nightly: 120,
    sleeps: 3,
  },
] as const satisfies Stay[];

export const pictureOf = (stay: Stay) => `/art/${stay.id}.svg`;

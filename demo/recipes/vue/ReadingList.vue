<script setup lang="ts">
import { registerContext, registerTool, type Registration } from 'appilot';
import type {} from 'appilot/widget';
import { onMounted, onUnmounted, ref } from 'vue';

const books = ref(['Middlemarch']);
const lastOutcome = ref('');
let registrations: Registration[] = [];

onMounted(() => {
  registrations = [
    registerContext('books', () => books.value),
    registerTool({
      name: 'add_book',
      description: 'Add a book to the reading list.',
      inputSchema: {
        type: 'object',
        properties: { title: { type: 'string' } },
        required: ['title'],
      },
      execute: ({ title }: { title: string }) => ({ books: books.value.push(title) }),
    }),
  ];
});
onUnmounted(() => registrations.forEach(({ unregister }) => unregister()));
</script>

<template>
  <ul>
    <li v-for="book in books" :key="book">{{ book }}</li>
  </ul>
  <output>{{ lastOutcome }}</output>
  <appilot-widget
    widget-key="wk_example"
    :heading="`Your list (${books.length})`"
    :suggestions.prop="['Add Persuasion']"
    @appilot-action="lastOutcome = $event.detail.status"
  />
</template>

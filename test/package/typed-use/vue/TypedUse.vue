<!-- Compiled beside the recipes, against the installed package, and never run. -->
<script setup lang="ts">
import { useTemplateRef } from 'vue';

const widget = useTemplateRef('widget');
widget.value?.prefill('Hello');
// @ts-expect-error It takes text.
widget.value?.prefill(1);
</script>

<template>
  <appilot-widget ref="widget" class="help" hide-launcher :strings.prop="{ send: 'Go' }" />
  <!-- @vue-expect-error There is no such mode. -->
  <appilot-widget mode="sideways" />
  <!-- @vue-expect-error That event carries a message. -->
  <appilot-widget @appilot-message="$event.detail.name" />
</template>

## The F3 overlay

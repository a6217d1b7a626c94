"""Every engine on the same text: accuracy, learners' errors, speed and size."""

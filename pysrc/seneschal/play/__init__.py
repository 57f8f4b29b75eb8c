"""What one seat does in the browser: it folds cards, decides what a click means, and describes each view."""

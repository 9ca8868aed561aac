"""What is found in posts: sentences, mood, changes, key phrases, topics and safety."""

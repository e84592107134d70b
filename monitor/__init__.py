"""A self-hosted news-topic monitor."""

"""The pages about clients and their posts."""

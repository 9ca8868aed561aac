"""Invented clients and accounts for trying the product."""

"""Every change to a record, with its permission check and audit entry."""

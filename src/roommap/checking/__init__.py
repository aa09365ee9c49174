"""From mapping sets to a report: findings, problems, decisions and history."""

"""The chapters on how the company stands, from code's essentials and a writer's prose."""

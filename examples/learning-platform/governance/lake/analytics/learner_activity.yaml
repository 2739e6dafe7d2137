version: 1
description: One row for each learner who has used the course player, with how much and how lately.
consumers: ["grafana:engagement"]
freshness: 1d
quality:
  - {rule: accepted_values, column: support_region, values: [amer, emea, apac]}
  - {rule: row_count, min: 100, group_by: support_region}
grain: learner_id
timezone: UTC
columns:
  - id: 1
    name: learner_id
    type: long
    classification: internal
    resolves_through: lake:crm.learners
    description: The learner.
  - id: 2
    name: support_region
    type: string
    classification: internal
    description: The support desk that serves the learner (amer, emea or apac).
  - id: 3
    name: events
    type: long
    classification: internal
    description: How many events the course player recorded for the learner.
  - id: 4
    name: courses_opened
    type: long
    classification: internal
    description: How many different courses those events were in.
  - id: 5
    name: last_seen_at
    type: timestamptz
    classification: internal
    description: When the latest of those events happened.

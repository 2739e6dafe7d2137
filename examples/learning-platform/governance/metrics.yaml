# What the numbers that people quote mean. `cadastre impact` names those that a change reaches.
version: 1
metrics:
  - name: completion_rate
    owner: team-learning
    definition: The sum of completions over the sum of enrollments.
    source: lake:analytics.course_performance
    columns: [completions, enrollments]
    grain: course
  - name: monthly_active_learners
    owner: team-analytics
    definition: How many learners were last seen in the 30 days before today.
    source: lake:analytics.learner_activity
    columns: [learner_id, support_region, last_seen_at]
    grain: [day, support region]
    filters: Learners who never opened the course player are left out.
    timezone: UTC
    late_events: They count from the next build, and earlier days are not restated.

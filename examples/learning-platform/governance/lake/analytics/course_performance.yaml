version: 1
description: One row for each course, with its enrollments, rating and revenue to date.
consumers: ["grafana:course-revenue"]
freshness: {daily_by: "07:00", timezone: UTC}
quality:
  - {rule: not_null, column: title}
  - {rule: range, column: average_rating, min: 1, max: 5}
  - {rule: row_count, min: 100}
grain: course_id
timezone: UTC
columns:
  - id: 1
    name: course_id
    type: long
    classification: public
    description: The course, in learning.courses.
  - id: 2
    name: title
    type: string
    classification: public
    description: The title shown in the course catalog.
  - id: 3
    name: enrollments
    type: long
    classification: internal
    description: How many learners joined the course, paying or not.
  - id: 4
    name: completions
    type: long
    classification: internal
    description: How many of them finished every lesson.
  - id: 5
    name: average_rating
    type: double
    classification: internal
    description: The mean of the stars given, from 1 to 5. Null for a course with no review.
  - id: 6
    name: revenue_usd
    type: decimal(12,2)
    classification: internal
    description: The sum of settled payments in US dollars. Refunded and failed ones are left out.

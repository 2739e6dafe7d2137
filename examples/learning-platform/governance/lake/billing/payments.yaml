version: 1
description: One row for each attempt to charge a card for an enrollment, failed and refunded ones included.
grain: payment_id
retention: 10y
retention_column: paid_at
columns:
  - id: 1
    name: payment_id
    type: long
    classification: internal
    description: The payment's ID.
  - id: 2
    name: learner_id
    type: long
    classification: internal
    resolves_through: lake:crm.learners
    description: Who was charged.
  - id: 3
    name: enrollment_id
    type: long
    classification: internal
    description: What was paid for, in learning.enrollments.
  - id: 4
    name: course_id
    type: long
    classification: internal
    description: The course of that enrollment, in learning.courses.
  - id: 5
    name: amt
    type: long
    classification: internal
    description: The amount in US cents, not dollars, after any discount. It is revenue only while status is settled.
  - id: 6
    name: card_brand
    type: string
    classification: internal
    description: The card's network (visa, mastercard or amex).
  - id: 7
    name: card_number
    type: string
    classification: sensitive
    description: The full number of the card.
  - id: 8
    name: status
    type: string
    classification: internal
    description: How the attempt ended (settled, refunded or failed).
  - id: 9
    name: paid_at
    type: timestamptz
    classification: internal
    description: When the card was charged, or declined.

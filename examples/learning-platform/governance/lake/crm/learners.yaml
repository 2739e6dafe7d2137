version: 1
description: One row for each person with an account, whether or not they have enrolled in a course.
quality:
  - {rule: not_null, column: email}
grain: learner_id
columns:
  - id: 1
    name: learner_id
    type: long
    classification: internal
    description: The learner's ID. Other tables refer to a learner by this alone.
  - id: 2
    name: full_name
    type: string
    classification: personal
    description: The name that the learner gave at sign-up, as printed on certificates.
  - id: 3
    name: email
    type: string
    classification: personal
    description: The address that the learner signs in with. No two learners share one.
  - id: 4
    name: phone
    type: string
    classification: personal
    description: The number for account recovery, in E.164 form. Null if none was given.
  - id: 5
    name: country
    type: string
    classification: internal
    description: The country of the billing address, as an ISO 3166-1 alpha-2 code.
  - id: 6
    name: city
    type: string
    classification: personal
    description: The city of the billing address.
  - id: 7
    name: street_address
    type: string
    classification: personal
    description: The house number and street of the billing address.
  - id: 8
    name: date_of_birth
    type: date
    classification: personal
    description: The date of birth that the learner gave for the age check.
  - id: 9
    name: support_region
    type: string
    classification: internal
    description: The support desk that serves the learner's country (amer, emea or apac).
  - id: 10
    name: marketing_consent
    type: boolean
    classification: internal
    description: Whether the learner agrees to receive marketing email.
  - id: 11
    name: ai_training_consent
    type: boolean
    classification: internal
    description: Whether the learner agrees that their reviews may train models.
  - id: 12
    name: notes
    type: string
    classification: personal
    description: Free text by account staff, usually null. It now and then holds a name, address or phone number.
  - id: 13
    name: signed_up_at
    type: timestamptz
    classification: internal
    description: When the account was made.

paths:
  /rushes/{id}/reviews/mine:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      operationId: listOwnReviews
      summary: List the cases that you have taken
      description: Those that you have yet to decide, oldest first, and at most 1,000.
      tags: [Rush office]
      x-access: operator
      responses:
        '200':
          description: The cases.
          content: {application/json: {schema: {type: object, required: [holds], properties: {holds: {type: array, items: {$ref: '#/components/schemas/HoldRecord'}}}}}}
        default: {$ref: '#/components/responses/Error'}

paths:
  /rushes/{id}/outages:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      operationId: listOutages
      summary: List the times in which the rush could take no write, newest first
      description: >-
        Holds, review leases and waits were moved by each one's length; opening and closing times were not. Only gaps of three
        seconds or more count, and only while a clock ran or an opening or closing time was within an hour. A new one cues
        `rush:ID/console`.
      tags: [Rush office]
      x-access: operator
      parameters:
        - {$ref: '#/components/parameters/Page'}
        - {$ref: '#/components/parameters/PerPage'}
      responses:
        '200':
          description: A page of outages.
          content: {application/json: {schema: {type: object, required: [outages, total], properties: {outages: {type: array, items: {$ref: '#/components/schemas/Outage'}}, total: {type: integer}}}}}
        default: {$ref: '#/components/responses/Error'}
components:
  schemas:
    Outage:
      type: object
      required: [began_at, ended_at, seconds]
      properties:
        began_at: {$ref: '#/components/schemas/Time'}
        ended_at: {$ref: '#/components/schemas/Time'}
        seconds: {type: integer}

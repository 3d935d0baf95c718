// Code generated from server/openapi by "make api-types". DO NOT EDIT.
export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @enum {string} */
        Role: "member" | "operator" | "admin";
        /**
         * @description The one part of the work that an operator is limited to.
         * @enum {string|null}
         */
        Duty: "read" | "moderate" | "review" | "deposits" | null;
        /** @description The events that an operator is limited to, such as `rush:1`. Each that is added must exist. */
        ScopeEvents: string[] | null;
        Credentials: {
            /** @description In any script and without spaces; unique after case and width folding. */
            username: string;
            password: string;
        };
        SignedLink: {
            /** @description A JWT `{sub, name, exp}`, signed with HS256 and `--sso-secret`. `exp` is at most an hour ahead. */
            sso_token: string;
        };
        User: {
            id: number;
            /** @description With a `provider` it is only a name to show, and not unique. */
            username: string;
            /**
             * @description Who vouches for this person. A member has none.
             * @enum {string}
             */
            provider?: "sso" | "email";
            /** @description What the provider knows them by: the `sub`, or the mailbox. */
            subject?: string;
            role: components["schemas"]["Role"];
            events?: components["schemas"]["ScopeEvents"];
            duty?: components["schemas"]["Duty"];
            suspended: boolean;
            created_at: components["schemas"]["Time"];
        };
        Session: {
            user: components["schemas"]["User"];
            token: string;
        };
        CurrentSession: {
            user: components["schemas"]["User"] | null;
            guest: boolean;
            /** @description The user's browser also has a guest, which `?as=guest` reaches. */
            was_guest: boolean;
            now: components["schemas"]["Time"];
            signup_open: boolean;
            public_url: string;
            /** @description The site's hosted captcha, or empty. */
            captcha_provider?: string;
            demo: boolean;
            logins: components["schemas"]["Logins"];
            version: string;
        };
        ApiToken: {
            id: number;
            name: string;
            role: components["schemas"]["Role"];
            events?: components["schemas"]["ScopeEvents"];
            duty?: components["schemas"]["Duty"];
            created_at: components["schemas"]["Time"];
            /** @description The site was restored from a backup, and the token does not work until an admin confirms it. */
            unconfirmed: boolean;
            token?: string;
        };
        AddressWithRule: {
            /** @description A keyed hash of an IPv4 address or an IPv6 /56. */
            address: string;
            /** @enum {string|null} */
            rule: "allow" | "block" | null;
        };
        AddressReport: {
            /** @description All who have voted from it; in a rush, those who hold, have bought, wait or have a ticket. */
            people: number;
            /** @description Ballots that await a rule. Always 0 in a rush. */
            provisional: number;
            /** @description The rule was made by publishing or by the projector. */
            venue: boolean;
            /** @description It has provisional ballots or, in a rush, is full and has no rule. */
            waiting: boolean;
            /**
             * Format: date-time
             * @description When the first person came.
             */
            first_at: string | null;
            /**
             * Format: date-time
             * @description When the latest did.
             */
            last_at: string | null;
            /** @description The most people who came in one minute. */
            per_minute: number;
            /** @description Its three favourite candidates, or its first three plates. In a contest, these and the times leave out voters who are not guests, unless ten of them share the address. */
            choices: {
                name: string;
                count: number;
            }[];
        } & components["schemas"]["AddressWithRule"];
        AddressList: {
            addresses: components["schemas"]["AddressReport"][];
            total: number;
        };
        AddressRuleRequest: {
            /** @enum {unknown} */
            rule: "allow" | "block";
            reason?: string;
        };
        AddressRulesRequest: {
            /** @description As the list gives them, or IP addresses. */
            addresses: string[];
            /** @enum {unknown} */
            rule: "allow" | "block" | "none";
            reason?: string;
        };
        AddressRuleChange: {
            addresses: string[];
            /** @enum {string|null} */
            rule: "allow" | "block" | null;
            reason?: string;
        };
        Venue: {
            /** @description The request came through a proxy that `--trusted-proxies` does not name. */
            untrusted_proxy: boolean;
        } & components["schemas"]["AddressWithRule"];
        Undecided: {
            provisional: number;
            /** @description Counting some of them would make or break a tie, or put one candidate past another. */
            could_change_place: boolean;
            /** @description The highest place that is in doubt, in any category. */
            place?: number;
            /** @description The categories in which a place is in doubt, each with the highest such place. */
            categories?: {
                id: number;
                name: string;
                place: number;
            }[];
        };
        /**
         * @description The settings of who may take part that every kind of event has, beside its `voters` or `entry`. There, `sso` needs
         *     `--sso-secret` or `--oidc-issuer`, and `email` needs `--smtp-url`. Without them, choosing it or publishing with it
         *     is refused with `invalid_value`. Both refuse anyone else's vote or claim with `not_eligible`.
         */
        Admission: {
            /** @description Only for `email`. Whole domains, so a subdomain is listed by itself. With none, any mailbox is admitted. */
            email_domains?: string[];
        };
        /** Format: date-time */
        Time: string;
        Wording: {
            code: string;
            message: string;
            values?: {
                [key: string]: string;
            };
        };
        Error: {
            error: {
                code: string;
                message: string;
                field?: string;
                /** @description What the message names, for a client with words of its own. */
                values?: {
                    [key: string]: string;
                };
                rows?: (components["schemas"]["Wording"] & {
                    row: number;
                })[];
            };
        };
        ViewerCount: {
            nodes: number;
            connections: number;
            /** @description By public topic, such as `contest:3`. */
            topics: {
                [key: string]: number;
            };
        };
        /** @description One of a snapshot, events or an error for a topic; or `{}`, the heartbeat. */
        Frame: {
            topic?: string;
            cursor?: string;
            snapshot?: Record<string, unknown>;
            events?: {
                type: string;
            }[];
            error?: components["schemas"]["Wording"];
        };
        ImportResult: {
            imported: number;
            warnings: string[];
            /** @description The warnings with their codes. */
            notes: components["schemas"]["Wording"][];
            columns: string[];
            preview: string[][];
        };
        /** @description A captcha, good once. Answer `pow` as ALTCHA does, and `image` as `id:digits`; an image takes one guess. Answer `hosted` with the token of the provider's widget; 503 `captcha_unavailable` means that it could not be checked. */
        Challenge: {
            /** @enum {string} */
            kind: "pow" | "image" | "hosted" | "none";
            /** @enum {string} */
            provider?: "turnstile" | "hcaptcha" | "recaptcha";
            site_key?: string;
            script_url?: string;
            expires_at?: components["schemas"]["Time"];
            challenge?: {
                algorithm: string;
                challenge: string;
                maxNumber: number;
                salt: string;
                signature: string;
            };
            id?: string;
            /** @description A PNG as a data URL. */
            image?: string;
            length?: number;
        };
        AuditLog: {
            entries: {
                id: number;
                at: components["schemas"]["Time"];
                actor: string;
                action: string;
                details: Record<string, unknown>;
            }[];
        };
        /**
         * @description The code of a refusal, or of a problem in one row of a file. A later release may add more.
         * @enum {unknown}
         */
        ErrorCode: "account_required" | "address_limit" | "already_approved" | "already_closed" | "already_decided" | "already_has_plate" | "already_reported" | "already_undone" | "already_voted" | "ambiguous_amount" | "ambiguous_column" | "ambiguous_label" | "ambiguous_photo" | "ambiguous_plate" | "bad_link" | "bad_number" | "bad_sso_token" | "beacon_spelling" | "became_date" | "being_erased" | "block_limit" | "blocked" | "candidate_disqualified" | "cannot_block_self" | "cannot_follow_self" | "captcha_required" | "captcha_unavailable" | "category_fixed" | "category_taken" | "cell_too_long" | "closing_time_passed" | "code_required" | "confirmation_required" | "control_character" | "cross_origin" | "currency_fixed" | "damaged_image" | "damaged_workbook" | "deposit_required" | "digits_lost" | "distant_release" | "draining" | "email_code_ended" | "empty_selection" | "empty_sheet" | "encoding_needed" | "encrypted_workbook" | "encrypted_zip" | "entry_fixed" | "extra_cells" | "follow_limit" | "forbidden" | "formula_error" | "frame_too_large" | "garbled_plate" | "has_ballots" | "heat_only" | "hold_ended" | "hold_mismatch" | "hold_needed" | "hold_sold" | "idempotency_key_reused" | "image_too_large" | "incomplete_body" | "internal" | "invalid_amount" | "invalid_code" | "invalid_mailbox" | "invalid_name" | "invalid_password" | "invalid_person" | "invalid_plate" | "invalid_reference" | "invalid_rows" | "invalid_subject" | "invalid_text" | "invalid_time" | "invalid_username" | "invalid_value" | "last_admin" | "line_full" | "link_spent" | "lottery_fixed" | "lottery_full" | "mail_off" | "mail_refused" | "mail_unavailable" | "malformed_frame" | "malformed_idempotency_key" | "malformed_json" | "malformed_topic" | "malformed_url" | "method_not_allowed" | "missing_column" | "missing_value" | "mistyped_payment_code" | "needs_opening" | "no_ballots_match" | "no_beacon_due" | "no_finalists" | "no_images" | "no_lottery" | "no_plates" | "no_roster" | "no_voter_list" | "no_webhook" | "not_a_member" | "not_a_zip" | "not_closed" | "not_draft" | "not_eligible" | "not_failing" | "not_finished" | "not_found" | "not_holder" | "not_open" | "not_published" | "not_upgrade" | "not_your_post" | "number_taken" | "outranked" | "overloaded" | "people_erased" | "person_needed" | "photo_not_found" | "picture_limit" | "picture_not_uploaded" | "plate_exists" | "plate_taken" | "post_blank" | "post_limit" | "post_not_found" | "post_not_shown" | "post_not_text" | "post_too_large" | "post_too_long" | "rate_limited" | "receipts_private" | "redis_unavailable" | "reference_busy" | "reference_used" | "refund_paid" | "repeated_number" | "repeated_person" | "repeated_plate" | "repeated_reference" | "report_limit" | "reset_final" | "results_hidden" | "room_full" | "sale_final" | "sale_stands" | "setting_fixed" | "several_payment_codes" | "sheet_too_large" | "signup_closed" | "silenced" | "sold_elsewhere" | "sql_unavailable" | "still_suspended" | "submission_limit" | "submissions_closed" | "suspended" | "tickets_closed" | "token_not_found" | "too_few_to_block" | "too_large" | "too_long" | "too_many_browsers" | "too_many_candidates" | "too_many_categories" | "too_many_codes" | "too_many_connections" | "too_many_decimals" | "too_many_finalists" | "too_many_guesses" | "too_many_mails" | "too_many_people" | "too_many_pictures" | "too_many_plates" | "too_many_rules" | "too_many_submissions" | "too_many_tokens" | "too_many_topics" | "too_many_voids" | "total_row" | "unauthenticated" | "unavailable" | "unblock_first" | "unclosed_quote" | "uncomputed_formula" | "under_review" | "unknown_batch" | "unknown_candidate" | "unknown_category" | "unknown_code" | "unknown_deposit" | "unknown_encoding" | "unknown_field" | "unknown_hold" | "unknown_payment_code" | "unknown_person" | "unknown_plate" | "unknown_receipt" | "unknown_refund" | "unknown_sheet" | "unknown_status" | "unknown_submission" | "unknown_tier" | "unknown_topic" | "unknown_void" | "unknown_wait" | "unreadable_text" | "unsupported_format" | "unsupported_image" | "user_not_found" | "username_taken" | "waiting_limit" | "wrong_amount" | "wrong_code" | "wrong_currency" | "wrong_current_password" | "wrong_email_code" | "wrong_password" | "wrong_unit" | "zip_too_large";
        /**
         * @description The code of a warning. A later release may add more.
         * @enum {unknown}
         */
        NoteCode: "cancelled_sales" | "cases_remain" | "dated_plates" | "encoding_inferred" | "erased_people" | "footer_rows" | "generated_codes" | "hidden_rows" | "holds_keep_amounts" | "holds_keep_deadlines" | "known_people" | "known_references" | "late_deposits" | "left_out" | "multiline_cell" | "no_amounts" | "no_header" | "not_web_links" | "numbers_ignored" | "other_sheets" | "overdue_plates" | "plates_held_elsewhere" | "possible_footer" | "prices_not_converted" | "reformatted_value" | "release_times_kept" | "release_times_moved" | "release_times_skipped" | "released_after_close" | "released_before_opening" | "released_early" | "repeated_candidates" | "repeated_header" | "resold_plates" | "reversed_deposits" | "second_deposits" | "similar_people" | "stand_in" | "struck_people" | "tiers_kept" | "title_rows" | "uncategorised" | "unchecked_amounts" | "unknown_column" | "unmatched_rows" | "unnamed_column" | "unpriced_plates" | "wrong_amounts";
        Candidate: {
            /** @description Unique across contests. */
            id: number;
            /** @description The one that was given, or else the next that no candidate has had. */
            number: number;
            name: string;
            occupation: string;
            /** @description Empty if there is none. */
            category: string;
            /** @description 0 if there is none. */
            category_id: number;
            /** @description A path on this site, an http or https link, or empty. */
            photo_url: string;
            /** @description Absent unless true. */
            disqualified?: boolean;
            /** @description For operators: the file name or link that was given. */
            photo?: string;
            /** @description Only when sorted by votes. */
            votes?: number;
            /** @description Only when sorted by votes. It is within the category, and ties share one: 1, 2, 2, 4. The disqualified have none. */
            rank?: number;
        };
        Category: {
            /** @description 0, with no name, for the candidates who have none where others do. */
            id: number;
            name: string;
            /** @description How many are standing. */
            candidates: number;
        };
        CandidateList: {
            candidates: components["schemas"]["Candidate"][];
            total: number;
        };
        CandidateEdit: {
            number?: number;
            name?: string;
            /** @description A new name makes a new category. */
            category?: string;
            occupation?: string;
            /** @description A link, which replaces an upload, or a file name for a ZIP to match. */
            photo?: string;
            /** @description From `POST /contests/{id}/photos`. It replaces any link. Empty, it removes the photo. */
            upload?: string;
            disqualified?: boolean;
            /** @description For the audit log. */
            reason?: string;
        };
        PhotoReport: {
            /** @description Candidates that got a photo. */
            attached: number;
            /** @description Candidates whose image could not be used, or is absent while they have no photo. */
            unmatched: {
                candidate_id: number;
                number: number;
                name: string;
                photo: string;
                /** @description `photo_not_found`, `ambiguous_photo`, or the refusal of a single upload. */
                code: string;
                message: string;
            }[];
            /** @description Images that no candidate names. */
            unused: string[];
        };
        BallotList: {
            total: number;
            ballots: {
                /** @description Scrambled for a secret ballot. */
                id: number;
                /** @description It is not a guest's. */
                secret: boolean;
                /**
                 * Format: date-time
                 * @description Null for a secret ballot.
                 */
                at: string | null;
                candidate_id: number;
                number: number;
                /** @description The name. */
                candidate: string;
                /** @description `guest:ID`, or a pseudonym such as `voter:7K3MQ9TDX2WB`. */
                voter: string;
                /** @description Always empty. */
                voter_name: string;
                /** @description A keyed hash. For a secret ballot it is empty, unless ten known people share it. */
                address: string;
                void: boolean;
                /** @enum {unknown} */
                status: "counted" | "provisional" | "void";
                void_reason: string;
            }[];
        };
        /** @description Ballots that meet all of these. */
        BallotSelection: {
            candidate_id?: number;
            address?: string;
            voter?: string;
            from?: components["schemas"]["Time"];
            /**
             * Format: date-time
             * @description Before this time.
             */
            to?: string;
            ids?: number[];
            /** @description No later ballot. Send the preview's, to void just what it counted. */
            last_id?: number;
            /** @description Leaves out the secret ballots, as `from`, `to` and a `last_id` of your own do. */
            guests_only?: boolean;
        };
        VoidRequest: {
            reason?: string;
        } & components["schemas"]["BallotSelection"];
        VoidPreview: {
            matched: number;
            /** @description Those of them that count now. */
            counted: number;
            last_id: number;
        };
        Void: {
            id: number;
            reason: string;
            selection: components["schemas"]["BallotSelection"];
            matched: number;
            actor: string;
            at: components["schemas"]["Time"];
            /** Format: date-time */
            undone_at: string | null;
            /** @description It struck out a rehearsal, and cannot be undone. */
            reset?: boolean;
        };
        VoidList: {
            voids: components["schemas"]["Void"][];
        };
        VoteTimeline: {
            /**
             * Format: date-time
             * @description Of the first step; null without ballots.
             */
            start: string | null;
            step_seconds: number;
            /** @description Known people's ballots, which the others leave out. Zero under a filter, or until ten have voted. */
            secret: number[];
            /** @description In each step, for all candidates. */
            counted: number[];
            provisional: number[];
            void: number[];
            series: {
                candidate_id: number;
                name: string;
                /** @description Counted in each step. */
                votes: number[];
            }[];
        };
        Burst: {
            ballots: number;
            void: number;
            voters: number;
            addresses: number;
            first_at: components["schemas"]["Time"];
            last_at: components["schemas"]["Time"];
            /** @description The address, or in a minute the busiest one. */
            address: string;
            address_ballots: number;
            /**
             * Format: date-time
             * @description The minute, or for an address its busiest one.
             */
            minute: string;
            minute_ballots: number;
            /** @description Who got the most of these ballots. */
            candidate_id: number;
            candidate: string;
            candidate_ballots: number;
        };
        BurstReport: {
            addresses: components["schemas"]["Burst"][];
            minutes: components["schemas"]["Burst"][];
        };
        Recount: {
            matches: boolean;
            ballots: number;
            void: number;
            counted: number;
            provisional: number;
            /** @description What the board shows, which should equal `counted`. */
            total: number;
            differences: {
                candidate_id: number;
                /** @enum {unknown} */
                where: "sql" | "redis" | "provisional";
                shown: number;
                counted: number;
            }[];
        };
        PublicBallot: {
            /** @example 7K3M-Q9TD-X2WB-04HE */
            receipt: string;
            candidate_id: number;
            /** @enum {unknown} */
            status: "counted" | "provisional" | "void";
        };
        PublicVoids: {
            /** @description Ballots that no void covers, but that came from a blocked address. */
            blocked: number;
            voids: {
                /** @description Empty for a void from a release that did not publish reasons. */
                reason: string;
                /** @description Voids may overlap. */
                ballots: number;
                at: components["schemas"]["Time"];
                /** Format: date-time */
                undone_at: string | null;
            }[];
        };
        VoterList: {
            total: number;
            /** @description How many have voted, whatever the filter. */
            voted: number;
            voters: {
                /** @description A code's number, a roster's own id, a username, or a login's subject. */
                person: string;
                name: string;
                email: string;
                voted: boolean;
            }[];
        };
        Application: {
            name: string;
            /** @description One of `submission_categories` or, without any, of the contest's. If there are none, any name or nothing. */
            category?: string;
            occupation?: string;
            /** @description Only operators ever see it. */
            contact: string;
            /** @description It must be true: the entrant agrees that the rest is published. */
            consent: boolean;
            /** @description A JPEG, PNG, GIF or WebP file of up to 8 MB, in base 64. */
            photo?: string;
            captcha?: string;
        };
        Submission: {
            id: number;
            at: components["schemas"]["Time"];
            /** @enum {unknown} */
            state: "waiting" | "approved" | "rejected";
            name: string;
            category: string;
            occupation: string;
            /** @description For operators. */
            contact?: string;
            photo_url: string;
            reason: string;
            /** @description Once it is approved. */
            candidate_id?: number;
        };
        SubmissionList: {
            submissions: components["schemas"]["Submission"][];
            total: number;
        };
        SubmissionReview: {
            ids: number[];
            /** @enum {unknown} */
            state: "approved" | "rejected";
            reason?: string;
        };
        ContestSettings: {
            title?: string;
            /** Format: date-time */
            opens_at?: string | null;
            /** Format: date-time */
            closes_at?: string | null;
            /** @default UTC */
            time_zone?: string;
            /**
             * @default pow
             * @enum {unknown}
             */
            captcha?: "pow" | "image" | "hosted" | "none";
            /**
             * @default guests
             * @enum {unknown}
             */
            voters?: "guests" | "accounts" | "codes" | "roster" | "sso" | "email";
            /** @default 1 */
            votes_per_voter?: number;
            /** @default 1 */
            votes_per_candidate?: number;
            /**
             * @description If there are categories, the allowance in each. `votes_per_voter` then limits their sum only if it is larger than this. With 0, categories only group the candidates.
             * @default 1
             */
            votes_per_category?: number;
            /**
             * @description A day ends at midnight in `time_zone`.
             * @default contest
             * @enum {unknown}
             */
            period?: "contest" | "day";
            /**
             * @description Lets entrants enter themselves, once it is published and until it closes.
             * @default false
             */
            submissions?: boolean;
            /** Format: date-time */
            submissions_open_at?: string | null;
            /** Format: date-time */
            submissions_close_at?: string | null;
            /** @description Those that entrants choose from, one a line. Without any, the contest's. */
            submission_categories?: string;
            /**
             * @default live
             * @enum {unknown}
             */
            results?: "live" | "hidden";
            /**
             * @description Publishes the ballots once the contest has closed and shows its results.
             * @default true
             */
            receipts?: boolean;
            /**
             * @description How many voters a day count from one address, where identities are free. The ballots of the rest are provisional. 0 is no limit.
             * @default 20
             */
            per_address?: number;
        } & (components["schemas"]["EventLook"] & components["schemas"]["Admission"]);
        Contest: {
            id: number;
            /** @enum {unknown} */
            state: "draft" | "scheduled" | "open" | "paused" | "closed";
            /** @description How many are standing. */
            candidates: number;
            /** @description Absent if there are none. */
            categories?: components["schemas"]["Category"][];
            /** @description How many votes a voter has in all. */
            allowance: number;
            /** @description Ballots that are neither provisional nor void, those for the disqualified included. Never hidden. */
            total: number;
            /** @description Rises when settings, candidates, codes or voids change. */
            version: number;
            /** @description How many of those versions only added approved candidates. */
            additions: number;
            /** @description For a final, the contest that it came from. */
            final_of?: number;
            created_at: components["schemas"]["Time"];
        } & WithRequired<components["schemas"]["ContestSettings"], "receipts" | "title" | "opens_at" | "closes_at" | "time_zone" | "captcha" | "voters" | "votes_per_voter" | "votes_per_candidate" | "votes_per_category" | "period" | "results">;
        ContestList: {
            contests: components["schemas"]["Contest"][];
            total: number;
        };
        FinalRequest: {
            /** @description Of each category. */
            top: number;
            /**
             * @description What becomes of all who share a rank across the cut.
             * @default include
             * @enum {unknown}
             */
            ties?: "include" | "exclude";
            /** @description By default that of the contest. */
            title?: string;
            /** @description Makes the ballot codes and the roster good in the final too. */
            keep_codes?: boolean;
        };
        Final: {
            /** @description The new contest. Absent in a preview. */
            id?: number;
            /** @description As they stand here, by rank. */
            finalists: components["schemas"]["Candidate"][];
            /** @description Provisional ballots could change who goes through. */
            could_change_finalists: boolean;
            /** @description How many share a rank across the cut; 0 if the cut is clean. */
            tied: number;
        } & components["schemas"]["Undecided"];
        Vote: {
            candidate_id: number;
            captcha?: string;
            /** @description A ballot code, however it is typed. Only where `voters` is `codes`. */
            code?: string;
        };
        VoteReceipt: {
            /** @description Scrambled unless the voter is a guest. */
            ballot_id: number;
            /** @description Finds the ballot in `receipts.csv`. */
            receipt: string;
            candidate_id: number;
            /** @description What this ballot left of the allowance. */
            left: number;
            /** @description The ballot is stored but in no count: its address is past its limit, or blocked. */
            provisional: boolean;
        };
        Allowance: {
            /** @description Spent votes that are not in `chosen`: those of a code or a roster person in another browser, or of an account before its password changed. */
            elsewhere: number;
            /** @description Newest first, of any day. */
            receipts: components["schemas"]["PublicBallot"][];
            /** @description The roster's name for the voter. */
            name?: string;
            left: number;
            /** @description In this period, in the order first chosen. A browser's ballots count together, logged in or not. Read it again when `contest.version` changes. */
            chosen: {
                candidate_id: number;
                /** @description Ballots that count. */
                votes: number;
                /** @description Ballots that await a rule for their address. They are spent. */
                provisional: number;
                /** @description Ballots that an operator voided. They stay spent. */
                void: number;
                /** @description The candidate is out of the contest. Its ballots stay spent. */
                disqualified: boolean;
            }[];
            /** @description Absent unless each category has an allowance of its own. Votes cast `elsewhere` are taken off no category. */
            categories?: {
                id: number;
                name: string;
                left: number;
            }[];
            /**
             * Format: date-time
             * @description The next midnight of a daily contest.
             */
            renews_at: string | null;
        };
        Tallies: {
            votes: number[];
        };
        /** @description The snapshot of the topic `contest:ID`, and of `contest:ID/results`, which is for operators and never hidden. A new one follows each change of settings, candidates, codes or voids: if `contest.version` differs, read the candidates again. A candidate's rank is one more than the number in their category with more votes. */
        ContestBoard: {
            /** @enum {unknown} */
            state: "draft" | "scheduled" | "open" | "paused" | "closed";
            total: number;
            /** @description How many ballots are. Absent if none or while hidden. */
            provisional?: number;
            contest: components["schemas"]["Contest"];
            /** @description By id, for every standing candidate and no other. Absent while hidden. */
            tallies?: {
                [key: string]: number;
            };
            /** @description Its published finals, newest first. A listed contest leaves out those that are unlisted. */
            finals?: {
                id: number;
                title: string;
            }[];
            /** @description With `tallies`, if there are categories. By a category's id, those of its standing candidates. */
            members?: {
                [key: string]: number[];
            };
        };
        /** @description An event of either topic. Counts are absolute. */
        ContestEvent: {
            /** @constant */
            type: "tallies.changed";
            total: number;
            /** @description Those that changed. Absent while hidden. */
            tallies?: {
                [key: string]: number;
            };
        } | {
            /** @constant */
            type: "provisional.changed";
            provisional: number;
        } | {
            /** @constant */
            type: "state.changed";
            /** @enum {unknown} */
            state: "scheduled" | "open" | "paused" | "closed";
        };
        EventCopy: {
            /** @description The original's by default. */
            title?: string;
            /**
             * @description Copies the roster, with its access codes.
             * @default false
             */
            roster?: boolean;
        };
        ContestCopy: components["schemas"]["EventCopy"] & {
            /**
             * @description Copies those not disqualified, with their numbers, categories and photos.
             * @default false
             */
            candidates?: boolean;
        };
        RushCopy: components["schemas"]["EventCopy"] & {
            /**
             * @description Copies the plates that nobody has bought or holds, with their tiers and prices.
             * @default false
             */
            plates?: boolean;
        };
        OwnData: {
            /** Format: date-time */
            at: string;
            /** @description Absent for a guest. */
            account?: {
                [key: string]: unknown;
            };
            /** @description Posts, follows, likes, blocks and reports. */
            feed?: {
                [key: string]: unknown;
            };
            events: {
                kind: string;
                id: number;
                title: string;
                roster?: {
                    person: string;
                    name: string;
                    email: string;
                };
                /** @description Ballots and submissions; holds, deposits and a ticket; or posts and likes. */
                records: {
                    [key: string]: unknown;
                };
            }[];
        };
        Upload: {
            id: string;
            width: number;
            height: number;
        };
        Picture: {
            id: string;
            width: number;
            height: number;
            alt: string;
            /** @description A path on this site. */
            url: string;
        };
        /** @description It lacks deleted posts, and those that a block hides. */
        Thread: {
            /** @description Up to 20 posts that lead down to it, from old to new. */
            ancestors: components["schemas"]["Post"][];
            post: components["schemas"]["Post"];
            /** @description Up to 100 replies to it, to them and so on, from old to new. */
            replies: components["schemas"]["Post"][];
            /** @description Whether there are later replies. */
            more: boolean;
        };
        Actor: {
            id: number;
            username: string;
            /** @description Whether you can read their profile. */
            public: boolean;
        };
        /** @description All the likes of one post share a notification. Each new like gives it a new id, and makes it unread. */
        FeedNotification: {
            id: number;
            /** @enum {string} */
            type: "reply" | "like" | "follow";
            created_at: components["schemas"]["Time"];
            unread: boolean;
            /** @description The latest three of `count`. */
            people: components["schemas"]["Actor"][];
            count: number;
            post?: components["schemas"]["Post"];
        };
        NotificationPage: {
            notifications: components["schemas"]["FeedNotification"][];
            unread: number;
        };
        /** @enum {string} */
        ReportReason: "spam" | "abuse" | "illegal" | "other";
        NewPostReport: {
            reason: components["schemas"]["ReportReason"];
            /** @description At most as long as a post. */
            note?: string;
        };
        PostReport: {
            user_id: number;
            username: string;
            reason: components["schemas"]["ReportReason"];
            note: string;
            created_at: components["schemas"]["Time"];
        };
        ReportQueue: {
            total: number;
            cases: {
                post: components["schemas"]["Post"];
                reports: components["schemas"]["PostReport"][];
                author_suspended: boolean;
                /** @enum {unknown} */
                author_role: "member" | "operator" | "admin";
            }[];
        };
        SiteAuditLog: components["schemas"]["AuditLog"] & {
            /** @description Empty on the last page. */
            next: string;
            entries?: {
                /**
                 * @description An id is unique within its area.
                 * @enum {string}
                 */
                area: "feed" | "accounts" | "deletions";
            }[];
        };
        NewPost: {
            /** @description At most 500 extended grapheme clusters and 24,000 bytes, with one visible character or more unless there are pictures. */
            content?: string;
            /** @description The post that it answers. */
            reply_to?: number;
            pictures?: {
                /** @description That of an upload. */
                id: string;
                /** @description What it shows, for those who cannot see it. At most as long as a post. */
                alt?: string;
            }[];
        };
        Post: {
            id: number;
            user_id: number;
            username: string;
            /** @description Plain text exactly as it was sent. It is empty if the post has only pictures. */
            content: string;
            created_at: components["schemas"]["Time"];
            pictures?: components["schemas"]["Picture"][];
            likes: number;
            /** @description How many posts answer it directly. */
            replies: number;
            /** @description Only a reply has this and the next three: the post that it answers. */
            reply_to?: number;
            reply_to_user_id?: number;
            reply_to_username?: string;
            /** @description The post with which its conversation began. */
            thread?: number;
            /** @description Only in the answer to a request that is repeated after its post has gone. The content is then empty. */
            deleted?: boolean;
        };
        PostPage: {
            posts: components["schemas"]["Post"][];
        };
        PostEvent: {
            /** @enum {string} */
            type: "post.created";
            post: components["schemas"]["Post"];
        } | {
            /** @enum {string} */
            type: "post.deleted";
            post_id: number;
        } | {
            /** @enum {string} */
            type: "likes.changed";
            likes: components["schemas"]["TotalsByPost"];
        } | {
            /** @enum {string} */
            type: "replies.changed";
            replies: components["schemas"]["TotalsByPost"];
        };
        /** @description The new totals, by the ids of their posts. */
        TotalsByPost: {
            [key: string]: number;
        };
        /** @description `role` and `suspended` are given to operators and to the person. For anyone else, `counts.following` leaves out private people. */
        Profile: {
            id: number;
            username: string;
            role?: components["schemas"]["Role"];
            suspended?: boolean;
            counts: {
                posts: number;
                followers: number;
                following: number;
            };
            followed_by_me: boolean;
            follows_me: boolean;
            blocked_by_me: boolean;
            blocks_me: boolean;
        };
        ProfilePage: {
            users: components["schemas"]["Profile"][];
            total: number;
        };
        SignIn: {
            /** @description The roster's id, where there is a roster. */
            person?: string;
            /** @description However it is typed. */
            code: string;
        };
        ChangeReason: {
            /** @description For the audit log. */
            reason?: string;
        };
        Code: {
            number: number;
            /** @description Empty while it is cancelled. */
            code: string;
            /** @description The event's page, with the code after a `#`. */
            url: string;
            /** @description The link's QR code, as a data URL. */
            qr?: string;
            /** @description Whether its holder has taken part. */
            used: boolean;
            cancelled: boolean;
        };
        CodeBatch: {
            first: number;
            last: number;
        };
        CodeList: {
            codes: components["schemas"]["Code"][];
            total: number;
        };
        RosterPerson: {
            person: string;
            name: string;
            email: string;
            code: string;
            struck: boolean;
            /** @description Whether some browser is signed in as them. */
            entered: boolean;
            /** @description Whether they have taken part. */
            used: boolean;
        };
        RosterPage: {
            people: components["schemas"]["RosterPerson"][];
            total: number;
        };
        RosterCorrection: {
            name?: string;
            /** @description Empty removes it. */
            email?: string;
            /** @description Replaces their code, and signs their browsers out. */
            new_code?: boolean;
            /** @description Puts back someone who was struck off. */
            reinstate?: boolean;
            /** @description For the audit log. */
            reason?: string;
        };
        /** @description `#rrggbb` or `#rgb`. Empty or null clears it. */
        Color: string | null;
        EventLook: {
            /**
             * @description Markdown. HTML is shown as text, and an image as a link.
             * @default
             */
            description?: string;
            /** @description The description, rendered. A request cannot set it. */
            description_html?: string;
            color?: components["schemas"]["Color"];
            /** @description The path of the uploaded banner, or empty. */
            banner?: string | null;
            /**
             * @description An unlisted event opens by its link only.
             * @default true
             */
            listed?: boolean;
        };
        SiteSettings: {
            /**
             * @description Empty restores the default.
             * @default Hubbub
             */
            name?: string;
            color?: components["schemas"]["Color"];
            /** @description An http or https address, or empty. */
            privacy_url?: string;
            /** @default true */
            feed?: boolean;
            /** @default true */
            signup_open?: boolean;
            /** @description The sites that may frame an event's page, such as `https://news.example.org`. */
            embed_origins?: string[];
        };
        Site: {
            name: string;
            /** @description `#rrggbb`, or empty. */
            color: string;
            privacy_url: string;
            feed: boolean;
            signup_open: boolean;
            embed_origins: string[];
            /** @description Its path, or empty. */
            logo: string;
            /** @description Whether it needs a dark ground. */
            logo_is_pale: boolean;
        };
        EmailCode: {
            email: string;
            /** @description The six digits in the mail. */
            code: string;
        };
        MailStatus: {
            enabled: boolean;
            /** @description Null unless the mail server took no mail at all when it was last tried. */
            outage: {
                error: string;
                began_at: components["schemas"]["Time"];
                tried_at: components["schemas"]["Time"];
            } | null;
            /** @description Mails whose time has come, and that are neither sent nor given up. */
            waiting: number;
            /** @description Those that have failed, latest first. */
            unsent: components["schemas"]["UnsentMail"][];
            total: number;
        };
        UnsentMail: {
            kind: string;
            /** @description Empty for a login code. */
            event: string;
            /** @description Empty for a login code. */
            person: string;
            name?: string;
            email?: string;
            attempts: number;
            error: string;
            failed_at: components["schemas"]["Time"];
            given_up: boolean;
        };
        RoomSettings: {
            title?: string;
            /** Format: date-time */
            opens_at?: string | null;
            /** Format: date-time */
            closes_at?: string | null;
            /** @default UTC */
            time_zone?: string;
            /**
             * @default none
             * @enum {unknown}
             */
            captcha?: "pow" | "image" | "hosted" | "none";
            /**
             * @default guests
             * @enum {unknown}
             */
            entry?: "guests" | "accounts" | "codes" | "roster" | "sso" | "email";
            /**
             * @description Each new post waits for a moderator.
             * @default true
             */
            approval?: boolean;
            /**
             * @description How many people's likes count from one address, where identities are free. 0 is no limit.
             * @default 20
             */
            per_address?: number;
        } & (components["schemas"]["EventLook"] & components["schemas"]["Admission"]);
        Room: {
            id: number;
            /** @enum {unknown} */
            state: "draft" | "scheduled" | "open" | "paused" | "closed";
            /** @description How many posts are. */
            shown: number;
            /** @description For operators, unless it is 0. */
            waiting?: number;
            /** @description The id of the current question, or 0. */
            current: number;
        } & WithRequired<components["schemas"]["RoomSettings"], "title" | "opens_at" | "closes_at" | "time_zone" | "captcha" | "entry" | "approval" | "per_address">;
        RoomList: {
            rooms: components["schemas"]["Room"][];
            total: number;
        };
        RoomPostRequest: {
            /** @description Up to 500 characters as people count them. */
            content: string;
            /** @description All that anyone, operators included, is told of the author. */
            name?: string;
            captcha?: string;
        };
        RoomPost: {
            id: number;
            content: string;
            name: string;
            created_at: components["schemas"]["Time"];
            /** @enum {unknown} */
            state: "waiting" | "shown" | "rejected" | "withdrawn";
            likes: number;
            pinned: boolean;
            answered: boolean;
            /** @description In the lists of the rejected and the silenced: its author is. */
            silenced?: boolean;
        };
        RoomPostList: {
            posts: components["schemas"]["RoomPost"][];
            total: number;
        };
        RoomDecision: {
            /**
             * @description The state in which you saw it. Only this overrules an earlier decision.
             * @enum {unknown}
             */
            from?: "waiting" | "shown" | "rejected";
            /** @description For the audit log. */
            reason?: string;
        };
        RoomPostMarks: {
            pinned?: boolean;
            /** @description It takes the place of any other. */
            current?: boolean;
            /** @description This also ends the other two. */
            answered?: boolean;
        };
        RoomSilence: {
            post_id: number;
            /** @description How many of their posts had been waiting. */
            rejected: number;
        };
        RoomMe: {
            /** @description The code that a post or like would get, if I am not admitted or am silenced. */
            refusal?: string;
            /** @description A roster person's. */
            name?: string;
            /** @description Up to 40: those that wait, then the newest. */
            posts: components["schemas"]["RoomPost"][];
            liked: number[];
            /** @description Some of those likes are in no count. */
            provisional: boolean;
        };
        /** @description The snapshot of `room:ID`. Each list has the first 20 posts of its order. */
        RoomBoard: {
            room: components["schemas"]["Room"];
            posts: components["schemas"]["RoomPost"][];
            top: components["schemas"]["RoomPost"][];
            current: components["schemas"]["RoomPost"] | null;
        };
        /** @description `post.created` and `post.changed` have `post`, and like `post.deleted` also `post_id` and the room's `shown` and `current`. `likes.changed` has each changed post's total. `state.changed` has `state`, and `queue.changed` may have `waiting`. */
        RoomEvent: {
            /** @enum {unknown} */
            type: "post.created" | "post.changed" | "post.deleted" | "likes.changed" | "state.changed" | "queue.changed";
            post?: components["schemas"]["RoomPost"];
            post_id?: number;
            shown?: number;
            current?: number;
            waiting?: number;
            likes?: {
                [key: string]: number;
            };
            /** @enum {unknown} */
            state?: "scheduled" | "open" | "paused" | "closed";
        };
        /** @description What a room's webhook is told. It has a post's text only while that is public. */
        RoomAnnouncement: {
            /** @enum {unknown} */
            type?: "room.opened" | "room.paused" | "room.closed" | "room.post_waiting" | "room.post_shown" | "room.post_marked" | "room.post_removed";
            room_id: number;
            shown: number;
            /** @description With a change of state. */
            title?: string;
            previous_state?: string;
            post_id?: number;
            waiting?: number;
            current?: number;
            post?: components["schemas"]["RoomPost"];
        } & components["schemas"]["Announcement"];
        Waiter: {
            wait_id: number;
            position: number;
            person: string;
            name: string;
            /** @description When the place is lost unless it is renewed. */
            ends_at: components["schemas"]["Time"];
        };
        Extended: {
            extended: number;
            revived: number;
            /** @description With `revive`, the holds that expired within the time and stay so. */
            not_revived_total?: number;
            /** @description The newest 1,000 of them. */
            not_revived?: {
                hold_id: number;
                plate: string;
                person: string;
                name: string;
                /** @enum {unknown} */
                cause: "plate_withdrawn" | "plate_gone" | "has_other_plate" | "waiting" | "not_eligible";
            }[];
        };
        /** @enum {unknown} */
        LotteryPhase: "tickets" | "beacon" | "dealing" | "done";
        /** @description How far a published lottery has come. */
        Lottery: {
            /** @description Events leave it out. */
            commitment?: string;
            phase: components["schemas"]["LotteryPhase"];
            /** @description Includes those that were withdrawn. */
            tickets: number;
            withdrawn: number;
            /** @description How many places have had their turn. */
            dealt: number;
        };
        LotteryPlate: {
            id: number;
            plate: string;
            /** @enum {unknown} */
            tier: "normal" | "premium";
            /** @description Only among a ticket's choices. */
            wanted?: number;
        };
        /**
         * @description `passed_over` could not take part at the freeze. `no_plate` asked for its choices only, and none was left. `passed_over_late` was shut out after the freeze: its turn still uses up its plate, which goes to the waiting list.
         * @enum {unknown}
         */
        TicketStatus: "entered" | "withdrawn" | "passed_over" | "dealt" | "waiting" | "no_plate" | "passed_over_late";
        Ticket: {
            ticket: number;
            status: components["schemas"]["TicketStatus"];
            choices: components["schemas"]["LotteryPlate"][];
            only_choices: boolean;
            /** @description As for a Standing. */
            elsewhere?: boolean;
        };
        LotteryRecord: {
            phase: components["schemas"]["LotteryPhase"];
            /** @description The secret's SHA-256. */
            commitment: string;
            /** @description Null until the freeze. */
            secret: string | null;
            beacon_source: string;
            /** @description Where the round of drand is published. */
            beacon_url?: string;
            /** @description Empty without a source, and until it is entered. */
            beacon: string;
            seed: string | null;
            /** @description In rising order, with those that are passed over. */
            tickets: number[];
            /** @description The same tickets, from the first place on. Null until the draw. */
            order: number[] | null;
            /** @description As they were frozen. */
            plates: components["schemas"]["LotteryPlate"][] | null;
            /** @description Tickets whose dealt hold a clerk has since cancelled or rejected. */
            cancelled: number[];
            log: {
                at: components["schemas"]["Time"];
                /** @enum {unknown} */
                type: "published" | "paused" | "closed" | "resumed" | "setting_changed" | "restored" | "frozen" | "beacon_entered" | "dealt";
                /** @description The setting that was changed, or `plate_price`. */
                detail?: string;
            }[];
        };
        /** @description An event of the topics `rush:ID` and `rush:ID/console`. */
        LotteryEvent: {
            /** @constant */
            type: "lottery.changed";
            lottery: components["schemas"]["Lottery"];
            /** @description The new demand, by plate id. */
            wanted?: {
                [key: string]: number;
            };
        };
        /** @description A ticket's turn. A new snapshot follows any other change to it. */
        TicketEvent: {
            /** @constant */
            type: "ticket.changed";
            ticket: number | null;
            place: number | null;
            lottery?: components["schemas"]["Ticket"];
        };
        /** @description A decimal with its currency's places, as `500.00`, or null for none. */
        Amount: string | null;
        /** @description An amount as people write it, such as `1,200.50` or `¥500`. It is refused as `invalid_amount`, `ambiguous_amount`, `wrong_currency` or `too_many_decimals` (value, currency, decimals). */
        TypedAmount: string | number | null;
        Payment: {
            reference: string;
            /** @description Without it, the deposit is taken to be of the hold's amount. */
            amount?: components["schemas"]["TypedAmount"];
            /** @description If given, it must be the rush's. */
            currency?: string;
        };
        HoldAddress: {
            rush_id: number;
            hold_id: number;
        };
        /**
         * @description The money of a void refund stays with the office.
         * @enum {unknown}
         */
        DepositStatus: "sold" | "wrong_amount" | "refund_due" | "refund_paid" | "refund_void";
        /** @enum {unknown} */
        RefundCause: "plate_gone" | "has_other_plate" | "paid_twice" | "hold_refused" | "not_eligible" | "sale_cancelled" | "wrong_amount";
        OwnDeposit: {
            id: number;
            hold_id: number;
            plate: string;
            reference: string;
            /** @description What was paid or, if that was not given, what was due. */
            amount: components["schemas"]["Amount"];
            due: components["schemas"]["Amount"];
            status: components["schemas"]["DepositStatus"];
            cause?: components["schemas"]["RefundCause"];
            at: components["schemas"]["Time"];
        };
        DepositRecord: components["schemas"]["OwnDeposit"] & {
            amount_given: boolean;
            person: string;
            name: string;
        };
        MoneyTotal: {
            count: number;
            amount: string;
        };
        /** @description `awaited` is the holds that have yet to be paid for. `received` is every deposit, and so the sum of the five statuses. */
        MoneyTotals: {
            currency: string;
            awaited: components["schemas"]["MoneyTotal"];
            received: components["schemas"]["MoneyTotal"];
            sold: components["schemas"]["MoneyTotal"];
            wrong_amount: components["schemas"]["MoneyTotal"];
            refund_due: components["schemas"]["MoneyTotal"];
            refund_paid: components["schemas"]["MoneyTotal"];
            refund_void: components["schemas"]["MoneyTotal"];
        };
        /** @description A HoldEvent without the clerk, and with a reason only where that was written for the holder. */
        OwnEvent: {
            id: number;
            type: string;
            at: components["schemas"]["Time"];
            hold_id?: number;
            plate?: string;
            amount?: components["schemas"]["Amount"];
            reason?: string;
        };
        HoldRecord: components["schemas"]["Hold"] & {
            /** @description `user:5`, `guest:…` or the roster's id. */
            person: string;
            /** @description Empty for a guest. */
            name: string;
            created_at: components["schemas"]["Time"];
            changed_at: components["schemas"]["Time"];
            /** @description Of the deposit that bought it. */
            reference?: string;
            /** @description It was sold after it had ended. */
            late: boolean;
            /** @description Who has taken the case. */
            reviewer?: string;
            lease_ends_at?: components["schemas"]["Time"];
        };
        ReviewDecision: {
            hold_ids: number[];
            /** @enum {unknown} */
            decision: "approve" | "reject";
            reason?: string;
        };
        DepositReceipt: {
            /**
             * @description The reference's first, whatever has happened since.
             * @enum {unknown}
             */
            outcome: "sold" | "sold_late" | "refund_due";
            /** @description The reference was already recorded, so nothing changed. */
            repeated?: boolean;
            /** @description The sale that it made has since been cancelled. */
            sale_cancelled?: boolean;
            /** @description Says so in words. */
            message?: string;
        };
        DepositOutcomes: {
            sold: number;
            sold_late: number;
            refund_due: number;
            wrong_amount?: number;
        };
        DepositImportResult: components["schemas"]["ImportResult"] & {
            /** @description Left out of a preview. A known reference counts under its first outcome. */
            outcomes?: components["schemas"]["DepositOutcomes"];
            /** @description The same, without the known references: what this file changed. */
            recorded?: components["schemas"]["DepositOutcomes"];
            /** @description The first 1,000 rows that brought no money. Codes: `failed`, `pending`, `cancelled`, `reversed`, `outgoing`, `fee`, `no_money`, `unpaid`, and `undone` (row) for a payment that another row takes back. Also those that brought some, but have `no_code`, `several_codes` or that of an `other_rush` (rush_id), or that a clerk has `taken_back` from that hold. */
            left_out: (components["schemas"]["Wording"] & {
                row: number;
                reference: string;
            })[];
        };
        Refund: {
            /** @description Its deposit's. */
            id: number;
            amount: components["schemas"]["Amount"];
            reference: string;
            hold_id: number;
            plate: string;
            person: string;
            name: string;
            cause: components["schemas"]["RefundCause"];
            at: components["schemas"]["Time"];
        };
        /** @description A line of the history, and the body of a webhook. One about a plate or a person has `hold_id` 0. */
        HoldEvent: {
            /** @description From 1 in each rush, without gaps, but for a jump after each restore from a backup. */
            id: number;
            /** @enum {unknown} */
            type: "hold.created" | "hold.approved" | "hold.extended" | "hold.expired" | "hold.revived" | "hold.released" | "hold.rejected" | "hold.cancelled" | "sale.completed" | "sale.completed_late" | "sale.cancelled" | "refund.due" | "refund.paid" | "refund.voided" | "refund.reinstated" | "deposit.wrong_amount" | "deposit.accepted" | "deposit.refused" | "deposit.taken_back" | "plate.corrected" | "plate.withdrawn" | "wait.removed" | "person.corrected" | "person.struck" | "person.reinstated";
            at: components["schemas"]["Time"];
            rush_id: number;
            hold_id: number;
            plate: string;
            person: string;
            name: string;
            /** @description The deadline that this event set. A `hold.created` without one awaits review. */
            expires_at?: components["schemas"]["Time"];
            reference?: string;
            /** @description A clerk's words; for `refund.due` the Refund's cause; `outage` for a `hold.extended` that made up for one. */
            reason?: string;
            /** @description The operator. */
            by?: string;
            /** @description The deposit's in a line about one, and otherwise the hold's. */
            amount?: components["schemas"]["Amount"];
            /** @description The hold's, where that differs. */
            due?: components["schemas"]["Amount"];
            currency?: string;
            payment_code?: string;
            /** @description For `plate.corrected`, by field. */
            changes?: {
                [key: string]: {
                    from: string;
                    to: string;
                };
            };
        };
        RushActivity: {
            step_seconds: number;
            points: {
                at: components["schemas"]["Time"];
                claims: number;
                sales: number;
                ended: number;
            }[];
        };
        /** @description The snapshot of the operators' topic `rush:ID/console` is these and `state`. Its events are RushStateEvent, and these with `"type":"figures.changed"` after any change to a hold, a case, a refund or the line: a cue to read an open list again. */
        RushFigures: {
            counts: components["schemas"]["PlateCounts"];
            waiting: number;
            /** @description Undecided cases, taken or not. */
            review: number;
            refunds: number;
        };
        Outage: {
            began_at: components["schemas"]["Time"];
            ended_at: components["schemas"]["Time"];
            seconds: number;
        };
        /** @enum {unknown} */
        RushState: "draft" | "scheduled" | "open" | "paused" | "closed";
        RushSettings: {
            title?: string;
            /** Format: date-time */
            opens_at?: string | null;
            /** Format: date-time */
            closes_at?: string | null;
            /** @default UTC */
            time_zone?: string;
            /**
             * @default accounts
             * @enum {unknown}
             */
            entry?: "accounts" | "guests" | "codes" | "roster" | "sso" | "email";
            /**
             * @description `pow` by default where `entry` is `guests`, otherwise `none`.
             * @enum {unknown}
             */
            captcha?: "none" | "pow" | "image" | "hosted";
            /** @default 900 */
            hold_seconds?: number;
            /**
             * @description How long a wait lasts without renewal.
             * @default 1800
             */
            wait_seconds?: number;
            /** @default false */
            review?: boolean;
            /**
             * @description How long a clerk keeps a case before it goes back.
             * @default 300
             */
            review_seconds?: number;
            /**
             * @default deposit
             * @enum {unknown}
             */
            confirm?: "deposit" | "holder";
            /**
             * @description An RE2 expression, tried on plates with no `tier` of their own. Empty matches none.
             * @default [68]
             */
            premium_pattern?: string;
            /** @description How many people at one address may take part at once, where identities are free; more get `address_limit`. 0 is no limit. The default, which null brings back, is 5 or 1% of the released plates if that is more; answers give the number. */
            per_address?: number | null;
            /** @description For plates without a `price` of their own. It is given back as an Amount. */
            price?: components["schemas"]["TypedAmount"];
            /**
             * @description An ISO 4217 code, which gives amounts their decimals. Once a hold has an amount, changing it is `currency_fixed`.
             * @default
             */
            currency?: string;
            /**
             * @description An http, https or payment app's address, in which `{payment_code}`, `{amount}`, `{currency}`, `{plate}`, `{hold_id}` and `{rush_id}` are filled in and escaped. It is public.
             * @default
             */
            payment_url?: string;
            /**
             * @description How to pay the deposit. It is public, and shown to each holder.
             * @default
             */
            payment_instructions?: string;
            /**
             * @description A lottery is published only with an `opens_at` in the future (`needs_opening`). Publishing fixes `start` and `beacon_source`. The first ticket fixes `opens_at`, `entry`, `premium_pattern` and the plates (`lottery_fixed`). No wait in a lottery runs out.
             * @default race
             * @enum {unknown}
             */
            start?: "race" | "lottery";
            /**
             * @description `drand`, or the name of a public drawing after the opening. Dealing then waits for its value.
             * @default
             */
            beacon_source?: string;
        } & (components["schemas"]["EventLook"] & components["schemas"]["Admission"]);
        Rush: {
            id: number;
            state: components["schemas"]["RushState"];
            counts: components["schemas"]["PlateCounts"];
            waiting: number;
            /**
             * Format: date-time
             * @description When more plates appear.
             */
            next_release_at: string | null;
            lottery?: components["schemas"]["Lottery"];
        } & WithRequired<components["schemas"]["RushSettings"], "title" | "opens_at" | "closes_at" | "time_zone" | "entry" | "captcha" | "hold_seconds" | "wait_seconds" | "review" | "review_seconds" | "confirm" | "premium_pattern" | "payment_instructions" | "price" | "currency" | "payment_url">;
        Plate: {
            /** @description From 1, in order of release and then of row. */
            id: number;
            plate: string;
            /** @enum {unknown} */
            tier: "normal" | "premium";
            /** @enum {unknown} */
            state: "free" | "held" | "sold";
            /** @description Its own, or else the rush's. */
            price?: components["schemas"]["Amount"];
            /** @description While a lottery takes tickets, how many have this plate among their choices. */
            wanted?: number;
        };
        PlateCounts: {
            free: number;
            /** @description Includes those under review. */
            held: number;
            sold: number;
        };
        Batch: {
            id: number;
            release_at: components["schemas"]["Time"];
            plates: number;
        };
        /**
         * @description The last four have ended. `released` is by the holder, `cancelled` by a clerk.
         * @enum {unknown}
         */
        HoldState: "review" | "held" | "sold" | "expired" | "released" | "rejected" | "cancelled";
        Hold: {
            hold_id: number;
            plate: string;
            plate_id: number;
            /** @enum {unknown} */
            tier: "normal" | "premium";
            state: components["schemas"]["HoldState"];
            /**
             * Format: date-time
             * @description Null unless the state is `held`.
             */
            expires_at: string | null;
            /** @description Why a clerk rejected or cancelled it. */
            reason?: string;
            /** @description The plate's price when the hold was made. */
            amount?: components["schemas"]["Amount"];
            currency?: string;
            /** @description Ten characters, unique on the site. The last checks the others. */
            payment_code?: string;
            /** @description The rush's, filled in, while the state is `held`. */
            payment_url?: string;
            plate_withdrawn?: boolean;
        };
        Standing: {
            /** @description The live or sold hold. */
            hold: components["schemas"]["Hold"] | null;
            position: number | null;
            /** @description The newest hold, if it has ended and there is no other. */
            ended: components["schemas"]["Hold"] | null;
            /** @description The hold or place counts as this caller's, but belongs to an account that is not logged in here or to another browser's guest. Changing it is `not_holder`. */
            elsewhere?: boolean;
            /** @description The caller's newest 100 that did not simply buy a plate. */
            deposits?: components["schemas"]["OwnDeposit"][];
            /** @description False for a guest where accounts are needed, and before entering a roster. */
            eligible: boolean;
            /** @description The roster's name for the person, once entered. */
            name?: string;
            /** @description The number of the caller's ticket, unless it was withdrawn. */
            ticket?: number | null;
            /** @description The ticket's place in the drawn order, once its turn has come. */
            place?: number | null;
            lottery?: components["schemas"]["Ticket"];
        };
        /** @description An event of the topic `rush:ID/me`. Its fields replace those of the Standing. */
        StandingEvent: {
            /** @constant */
            type: "hold.changed";
            hold: components["schemas"]["Hold"] | null;
            ended: components["schemas"]["Hold"] | null;
        } | {
            /** @enum {unknown} */
            type: "deposits.changed";
        } | {
            /** @constant */
            type: "position.changed";
            position: number | null;
        } | components["schemas"]["TicketEvent"];
        /** @description The snapshot of the topic `rush:ID`. A new one follows any change of settings or of the plates themselves, so read the page of plates, and the rush's `next_release_at`, again when one arrives. */
        RushBoard: {
            state: components["schemas"]["RushState"];
            counts: components["schemas"]["PlateCounts"];
            /** @description A letter for each plate, starting with id 1: free, held, sold or withdrawn. */
            plates: string;
            settings: components["schemas"]["RushSettings"];
            lottery?: components["schemas"]["Lottery"];
        };
        RushStateEvent: {
            /** @constant */
            type: "state.changed";
            state: components["schemas"]["RushState"];
        };
        /** @description An event of the topic `rush:ID`. */
        RushBoardEvent: components["schemas"]["RushStateEvent"] | components["schemas"]["LotteryEvent"] | {
            /** @constant */
            type: "plates.changed";
            counts: components["schemas"]["PlateCounts"];
            free: number[];
            held: number[];
            sold: number[];
        };
        /** @description The site's ways to log in, beside a password. */
        Logins: {
            /** @description By a signed link or OIDC. */
            sso: boolean;
            /** @description Completes "Log in with". It may be empty. */
            sso_name: string;
            /** @description Whether `/sso/login` leads anywhere. */
            sso_button: boolean;
            email: boolean;
        };
        Webhook: {
            url: string;
            secret: string;
            /**
             * Format: date-time
             * @description When the secret before this one stops signing.
             */
            old_secret_until: string | null;
            /** @description The receiver answered 410, so events are kept but not sent. */
            disabled: boolean;
            /** @description Events not yet delivered. */
            pending: number;
            /**
             * Format: date-time
             * @description The last success.
             */
            delivered_at: string | null;
            /** @description Null while deliveries succeed. */
            failure: {
                event_id: number;
                attempts: number;
                error: string;
                at: components["schemas"]["Time"];
                /**
                 * Format: date-time
                 * @description Absent while the webhook is disabled.
                 */
                retry_at?: string;
            } | null;
        };
        /** @description A webhook's body that is no line of a rush's history. It has `rush_id` or `contest_id`, and the fields of its type. */
        Announcement: {
            id: number;
            type: string;
            at: components["schemas"]["Time"];
        };
        ContestAnnouncement: components["schemas"]["Announcement"] & {
            contest_id: number;
            title: string;
            total: number;
            /** @description With `contest.opened`, `contest.paused` and `contest.closed`. */
            previous_state?: string;
            /** @description With `contest.closed` and `contest.revealed`, the first 1,000 of the ranking. Null while it is hidden. */
            results?: components["schemas"]["Candidate"][] | null;
            /** @description Beside results that are shown. How many ballots are undecided. */
            provisional?: number;
            /** @description With `contest.voided` and `contest.void_undone`, how many left or rejoined the count. */
            ballots?: number;
            void_id?: number;
            reason?: string;
        };
        /** @description The snapshot of the operators' topic `outbox`. Its keys are events, such as `rush:1`. */
        OutboxHealth: {
            /** @description Failures in a row. */
            webhooks: {
                [key: string]: number;
            };
            /** @description Mails that have failed. The site's own are under the empty key. */
            mails: {
                [key: string]: number;
            };
        };
        Routes: {
            "GET /session": {
                answer: components["schemas"]["CurrentSession"];
            };
            "POST /guests": {
                answer: {
                    token: string;
                };
            };
            "POST /users": {
                body: components["schemas"]["Credentials"];
                answer: components["schemas"]["Session"];
            };
            "POST /setup": {
                body: {
                    token: string;
                    username: string;
                    password: string;
                };
                answer: components["schemas"]["Session"];
            };
            "POST /sessions": {
                body: components["schemas"]["Credentials"] | components["schemas"]["SignedLink"] | components["schemas"]["EmailCode"];
                answer: components["schemas"]["Session"];
            };
            "PUT /password": {
                body: {
                    current_password: string;
                    password: string;
                };
                answer: components["schemas"]["Session"];
            };
            "POST /password/reset": {
                body: {
                    token: string;
                    password: string;
                };
                answer: components["schemas"]["Session"];
            };
            "POST /link-checks": {
                body: {
                    /** @description What follows the link's `#`. */
                    token: string;
                };
            };
            "GET /accounts": {
                answer: {
                    users: components["schemas"]["User"][];
                    total: number;
                };
            };
            "PATCH /users/{id}": {
                body: {
                    role?: components["schemas"]["Role"];
                    events?: components["schemas"]["ScopeEvents"];
                    duty?: components["schemas"]["Duty"];
                    username?: string;
                };
                answer: components["schemas"]["User"];
            };
            "PUT /username": {
                body: {
                    username: string;
                };
                answer: components["schemas"]["User"];
            };
            "PUT /users/{id}/suspension": {
                body: {
                    reason?: string;
                };
            };
            "DELETE /users/{id}/suspension": {
                body: {
                    reason?: string;
                };
            };
            "POST /users/{id}/reset-link": {
                answer: {
                    url: string;
                };
            };
            "GET /tokens": {
                answer: {
                    tokens: components["schemas"]["ApiToken"][];
                };
            };
            "POST /tokens": {
                body: {
                    name: string;
                    /**
                     * @default operator
                     * @enum {string}
                     */
                    role?: "operator" | "admin";
                    events?: components["schemas"]["ScopeEvents"];
                    duty?: components["schemas"]["Duty"];
                };
                answer: components["schemas"]["ApiToken"];
            };
            "GET /contests/{id}/addresses": {
                answer: components["schemas"]["AddressList"];
            };
            "GET /rooms/{id}/addresses": {
                answer: components["schemas"]["AddressList"];
            };
            "GET /rushes/{id}/addresses": {
                answer: components["schemas"]["AddressList"];
            };
            "POST /contests/{id}/addresses": {
                body: components["schemas"]["AddressRulesRequest"];
                answer: components["schemas"]["AddressRuleChange"];
            };
            "POST /rooms/{id}/addresses": {
                body: components["schemas"]["AddressRulesRequest"];
                answer: components["schemas"]["AddressRuleChange"];
            };
            "POST /rushes/{id}/addresses": {
                body: components["schemas"]["AddressRulesRequest"];
                answer: components["schemas"]["AddressRuleChange"];
            };
            "PUT /contests/{id}/addresses/{address}": {
                body: components["schemas"]["AddressRuleRequest"];
                answer: components["schemas"]["AddressWithRule"];
            };
            "PUT /rooms/{id}/addresses/{address}": {
                body: components["schemas"]["AddressRuleRequest"];
                answer: components["schemas"]["AddressWithRule"];
            };
            "PUT /rushes/{id}/addresses/{address}": {
                body: components["schemas"]["AddressRuleRequest"];
                answer: components["schemas"]["AddressWithRule"];
            };
            "GET /contests/{id}/venue": {
                answer: components["schemas"]["Venue"];
            };
            "GET /rooms/{id}/venue": {
                answer: components["schemas"]["Venue"];
            };
            "GET /rushes/{id}/venue": {
                answer: components["schemas"]["Venue"];
            };
            "POST /contests/{id}/venue": {
                answer: components["schemas"]["Venue"];
            };
            "POST /rooms/{id}/venue": {
                answer: components["schemas"]["Venue"];
            };
            "POST /rushes/{id}/venue": {
                answer: components["schemas"]["Venue"];
            };
            "GET /contests/{id}/undecided": {
                answer: components["schemas"]["Undecided"];
            };
            "GET /contests/{id}/arrival": {
                answer: {
                    answers: {
                        [key: string]: unknown;
                    };
                };
            };
            "GET /rooms/{id}/arrival": {
                answer: {
                    answers: {
                        [key: string]: unknown;
                    };
                };
            };
            "GET /rushes/{id}/arrival": {
                answer: {
                    answers: {
                        [key: string]: unknown;
                    };
                };
            };
            "PUT /contests/{id}/banner": {
                answer: components["schemas"]["EventLook"];
            };
            "PUT /rooms/{id}/banner": {
                answer: components["schemas"]["EventLook"];
            };
            "PUT /rushes/{id}/banner": {
                answer: components["schemas"]["EventLook"];
            };
            "DELETE /contests/{id}/banner": {
                answer: components["schemas"]["EventLook"];
            };
            "DELETE /rooms/{id}/banner": {
                answer: components["schemas"]["EventLook"];
            };
            "DELETE /rushes/{id}/banner": {
                answer: components["schemas"]["EventLook"];
            };
            "GET /openapi.json": {
                answer: Record<string, unknown>;
            };
            "GET /viewers": {
                answer: components["schemas"]["ViewerCount"];
            };
            "GET /site/check": {
                answer: {
                    /** @description How many problems there are. */
                    found: number;
                    /** @description The first of them. */
                    problems: string[];
                    compared: number;
                    /** @description Partitions that were not compared, because their writes never paused. */
                    busy: string[];
                };
            };
            "GET /contests/{id}/candidates": {
                answer: components["schemas"]["CandidateList"];
            };
            "POST /contests/{id}/candidates": {
                body: components["schemas"]["CandidateEdit"];
                answer: components["schemas"]["Candidate"];
            };
            "POST /contests/{id}/candidates/import": {
                answer: components["schemas"]["ImportResult"];
            };
            "GET /contests/{id}/candidates/{candidate}": {
                answer: components["schemas"]["Candidate"];
            };
            "PATCH /contests/{id}/candidates/{candidate}": {
                body: components["schemas"]["CandidateEdit"];
                answer: components["schemas"]["Candidate"];
            };
            "PATCH /contests/{id}/categories/{category}": {
                body: {
                    name: string;
                };
                answer: components["schemas"]["Category"];
            };
            "PUT /contests/{id}/candidates/{candidate}/photo": {
                answer: components["schemas"]["Candidate"];
            };
            "DELETE /contests/{id}/candidates/{candidate}/photo": {
                answer: components["schemas"]["Candidate"];
            };
            "POST /contests/{id}/photos": {
                answer: {
                    upload: string;
                };
            };
            "POST /contests/{id}/photos/import": {
                answer: components["schemas"]["PhotoReport"];
            };
            "GET /contests/{id}/ballots": {
                answer: components["schemas"]["BallotList"];
            };
            "GET /contests/{id}/timeline": {
                answer: components["schemas"]["VoteTimeline"];
            };
            "GET /contests/{id}/bursts": {
                answer: components["schemas"]["BurstReport"];
            };
            "GET /contests/{id}/voids": {
                answer: components["schemas"]["VoidList"];
            };
            "POST /contests/{id}/voids": {
                body: components["schemas"]["VoidRequest"];
                answer: components["schemas"]["VoidPreview"] | components["schemas"]["Void"];
            };
            "DELETE /contests/{id}/voids/{void}": {
                answer: components["schemas"]["Void"];
            };
            "GET /contests/{id}/recount": {
                answer: components["schemas"]["Recount"];
            };
            "GET /contests/{id}/receipts": {
                answer: components["schemas"]["PublicBallot"];
            };
            "GET /contests/{id}/receipts/voids": {
                answer: components["schemas"]["PublicVoids"];
            };
            "GET /contests/{id}/voters": {
                answer: components["schemas"]["VoterList"];
            };
            "POST /contests/{id}/submissions": {
                body: components["schemas"]["Application"];
                answer: components["schemas"]["Submission"];
            };
            "GET /contests/{id}/submissions": {
                answer: components["schemas"]["SubmissionList"];
            };
            "GET /contests/{id}/submissions/mine": {
                answer: components["schemas"]["SubmissionList"];
            };
            "POST /contests/{id}/submissions/reviews": {
                body: components["schemas"]["SubmissionReview"];
                answer: components["schemas"]["SubmissionReview"];
            };
            "PATCH /contests/{id}/submissions/{submission}": {
                body: {
                    name?: string;
                    category?: string;
                    occupation?: string;
                    remove_photo?: boolean;
                };
                answer: components["schemas"]["Submission"];
            };
            "POST /contests/{id}/submissions/{submission}/approve": {
                body: {
                    reason?: string;
                };
                answer: components["schemas"]["Submission"];
            };
            "POST /contests/{id}/submissions/{submission}/reject": {
                body: {
                    reason?: string;
                };
                answer: components["schemas"]["Submission"];
            };
            "GET /contests": {
                answer: components["schemas"]["ContestList"];
            };
            "POST /contests": {
                body: components["schemas"]["ContestSettings"];
                answer: components["schemas"]["Contest"];
            };
            "GET /contests/{id}": {
                answer: components["schemas"]["Contest"];
            };
            "PATCH /contests/{id}": {
                body: components["schemas"]["ContestSettings"];
                answer: components["schemas"]["Contest"];
            };
            "POST /contests/{id}/open": {
                answer: components["schemas"]["Contest"];
            };
            "POST /contests/{id}/pause": {
                answer: components["schemas"]["Contest"];
            };
            "POST /contests/{id}/close": {
                answer: components["schemas"]["Contest"];
            };
            "POST /contests/{id}/finals": {
                body: components["schemas"]["FinalRequest"];
                answer: components["schemas"]["Final"] | components["schemas"]["Final"];
            };
            "GET /contests/{id}/captcha": {
                answer: components["schemas"]["Challenge"];
            };
            "POST /contests/{id}/votes": {
                body: components["schemas"]["Vote"];
                answer: components["schemas"]["VoteReceipt"];
            };
            "GET /contests/{id}/me": {
                answer: components["schemas"]["Allowance"];
            };
            "POST /contests/{id}/me": {
                body: {
                    code?: string;
                };
                answer: components["schemas"]["Allowance"];
            };
            "GET /contests/{id}/tallies": {
                answer: components["schemas"]["Tallies"];
            };
            "GET /contests/{id}/audit": {
                answer: components["schemas"]["AuditLog"];
            };
            "POST /contests/{id}/copies": {
                body: components["schemas"]["ContestCopy"];
                answer: components["schemas"]["Contest"];
            };
            "POST /contests/{id}/reset": {
                body: {
                    reason: string;
                };
                answer: components["schemas"]["Void"];
            };
            "POST /rushes/{id}/copies": {
                body: components["schemas"]["RushCopy"];
                answer: components["schemas"]["Rush"];
            };
            "GET /me/data": {
                answer: components["schemas"]["OwnData"];
            };
            "GET /posts/{id}/thread": {
                answer: components["schemas"]["Thread"];
            };
            "GET /likes": {
                answer: {
                    liked: number[];
                };
            };
            "POST /pictures": {
                answer: components["schemas"]["Upload"];
            };
            "GET /blocks": {
                answer: {
                    users: components["schemas"]["Actor"][];
                    total: number;
                };
            };
            "GET /notifications": {
                answer: components["schemas"]["NotificationPage"];
            };
            "PUT /notifications/read": {
                body: {
                    through?: number;
                };
            };
            "POST /posts/{id}/reports": {
                body: components["schemas"]["NewPostReport"];
            };
            "GET /reports": {
                answer: components["schemas"]["ReportQueue"];
            };
            "GET /audit": {
                answer: components["schemas"]["SiteAuditLog"];
            };
            "POST /posts": {
                body: components["schemas"]["NewPost"];
                answer: components["schemas"]["Post"];
            };
            "GET /posts/{id}": {
                answer: components["schemas"]["Post"];
            };
            "GET /timelines/public": {
                answer: components["schemas"]["PostPage"];
            };
            "GET /timelines/home": {
                answer: components["schemas"]["PostPage"];
            };
            "GET /users/{id}/posts": {
                answer: components["schemas"]["PostPage"];
            };
            "DELETE /users/{id}/posts": {
                answer: {
                    deleted: number;
                };
            };
            "GET /users": {
                answer: components["schemas"]["ProfilePage"];
            };
            "GET /users/{id}": {
                answer: components["schemas"]["Profile"];
            };
            "GET /users/{id}/followers": {
                answer: components["schemas"]["ProfilePage"];
            };
            "GET /users/{id}/following": {
                answer: components["schemas"]["ProfilePage"];
            };
            "POST /contests/{id}/entries": {
                body: components["schemas"]["SignIn"];
                answer: components["schemas"]["Allowance"] | components["schemas"]["Standing"] | components["schemas"]["RoomMe"];
            };
            "POST /rooms/{id}/entries": {
                body: components["schemas"]["SignIn"];
                answer: components["schemas"]["Allowance"] | components["schemas"]["Standing"] | components["schemas"]["RoomMe"];
            };
            "POST /rushes/{id}/entries": {
                body: components["schemas"]["SignIn"];
                answer: components["schemas"]["Allowance"] | components["schemas"]["Standing"] | components["schemas"]["RoomMe"];
            };
            "GET /contests/{id}/codes": {
                answer: components["schemas"]["CodeList"];
            };
            "GET /rooms/{id}/codes": {
                answer: components["schemas"]["CodeList"];
            };
            "GET /rushes/{id}/codes": {
                answer: components["schemas"]["CodeList"];
            };
            "POST /contests/{id}/codes": {
                body: {
                    count: number;
                };
                answer: components["schemas"]["CodeBatch"];
            };
            "POST /rooms/{id}/codes": {
                body: {
                    count: number;
                };
                answer: components["schemas"]["CodeBatch"];
            };
            "POST /rushes/{id}/codes": {
                body: {
                    count: number;
                };
                answer: components["schemas"]["CodeBatch"];
            };
            "DELETE /contests/{id}/codes/{number}": {
                body: components["schemas"]["ChangeReason"];
            };
            "DELETE /rooms/{id}/codes/{number}": {
                body: components["schemas"]["ChangeReason"];
            };
            "DELETE /rushes/{id}/codes/{number}": {
                body: components["schemas"]["ChangeReason"];
            };
            "POST /contests/{id}/codes/{number}/replacement": {
                body: components["schemas"]["ChangeReason"];
                answer: components["schemas"]["Code"];
            };
            "POST /rooms/{id}/codes/{number}/replacement": {
                body: components["schemas"]["ChangeReason"];
                answer: components["schemas"]["Code"];
            };
            "POST /rushes/{id}/codes/{number}/replacement": {
                body: components["schemas"]["ChangeReason"];
                answer: components["schemas"]["Code"];
            };
            "GET /contests/{id}/roster": {
                answer: components["schemas"]["RosterPage"];
            };
            "GET /rooms/{id}/roster": {
                answer: components["schemas"]["RosterPage"];
            };
            "GET /rushes/{id}/roster": {
                answer: components["schemas"]["RosterPage"];
            };
            "POST /contests/{id}/roster/import": {
                answer: components["schemas"]["ImportResult"];
            };
            "POST /rooms/{id}/roster/import": {
                answer: components["schemas"]["ImportResult"];
            };
            "POST /rushes/{id}/roster/import": {
                answer: components["schemas"]["ImportResult"];
            };
            "PATCH /contests/{id}/roster/{person}": {
                body: components["schemas"]["RosterCorrection"];
                answer: components["schemas"]["RosterPerson"];
            };
            "PATCH /rooms/{id}/roster/{person}": {
                body: components["schemas"]["RosterCorrection"];
                answer: components["schemas"]["RosterPerson"];
            };
            "PATCH /rushes/{id}/roster/{person}": {
                body: components["schemas"]["RosterCorrection"];
                answer: components["schemas"]["RosterPerson"];
            };
            "DELETE /contests/{id}/roster/{person}": {
                body: components["schemas"]["ChangeReason"];
            };
            "DELETE /rooms/{id}/roster/{person}": {
                body: components["schemas"]["ChangeReason"];
            };
            "DELETE /rushes/{id}/roster/{person}": {
                body: components["schemas"]["ChangeReason"];
            };
            "POST /live-tokens": {
                answer: {
                    token: string;
                    seconds: number;
                };
            };
            "GET /site": {
                answer: components["schemas"]["Site"];
            };
            "PATCH /site": {
                body: components["schemas"]["SiteSettings"];
                answer: components["schemas"]["Site"];
            };
            "PUT /site/logo": {
                answer: components["schemas"]["Site"];
            };
            "DELETE /site/logo": {
                answer: components["schemas"]["Site"];
            };
            "POST /description-previews": {
                body: {
                    description?: string;
                };
                answer: {
                    description_html: string;
                };
            };
            "POST /email-codes": {
                answer: {
                    /** @description How long the code lasts. */
                    seconds: number;
                };
            };
            "GET /mail": {
                answer: components["schemas"]["MailStatus"];
            };
            "POST /mail/retry": {
                answer: {
                    queued: number;
                };
            };
            "POST /mail/test": {
                answer: {
                    sent: boolean;
                    /** @enum {string} */
                    cause?: "server_down" | "deferred" | "refused";
                    error?: string;
                };
            };
            "GET /contests/{id}/webhook": {
                answer: components["schemas"]["Webhook"];
            };
            "GET /rooms/{id}/webhook": {
                answer: components["schemas"]["Webhook"];
            };
            "GET /rushes/{id}/webhook": {
                answer: components["schemas"]["Webhook"];
            };
            "PUT /contests/{id}/webhook": {
                body: {
                    url: string;
                    new_secret?: boolean;
                };
                answer: components["schemas"]["Webhook"];
            };
            "PUT /rooms/{id}/webhook": {
                body: {
                    url: string;
                    new_secret?: boolean;
                };
                answer: components["schemas"]["Webhook"];
            };
            "PUT /rushes/{id}/webhook": {
                body: {
                    url: string;
                    new_secret?: boolean;
                };
                answer: components["schemas"]["Webhook"];
            };
            "POST /contests/{id}/webhook/retry": {
                answer: components["schemas"]["Webhook"];
            };
            "POST /rooms/{id}/webhook/retry": {
                answer: components["schemas"]["Webhook"];
            };
            "POST /rushes/{id}/webhook/retry": {
                answer: components["schemas"]["Webhook"];
            };
            "POST /contests/{id}/webhook/skip": {
                body: {
                    event_id: number;
                };
                answer: components["schemas"]["Webhook"];
            };
            "POST /rooms/{id}/webhook/skip": {
                body: {
                    event_id: number;
                };
                answer: components["schemas"]["Webhook"];
            };
            "POST /rushes/{id}/webhook/skip": {
                body: {
                    event_id: number;
                };
                answer: components["schemas"]["Webhook"];
            };
            "POST /contests/{id}/roster/mail": {
                body: {
                    /** @description Only the person with this id. */
                    person?: string;
                    /** @description Only those who have not entered. */
                    only_absent?: boolean;
                    /** @description `en` or `zh`. By default, that of the event's title. */
                    language?: string;
                };
                answer: {
                    queued: number;
                    without_email: number;
                };
            };
            "POST /rooms/{id}/roster/mail": {
                body: {
                    /** @description Only the person with this id. */
                    person?: string;
                    /** @description Only those who have not entered. */
                    only_absent?: boolean;
                    /** @description `en` or `zh`. By default, that of the event's title. */
                    language?: string;
                };
                answer: {
                    queued: number;
                    without_email: number;
                };
            };
            "POST /rushes/{id}/roster/mail": {
                body: {
                    /** @description Only the person with this id. */
                    person?: string;
                    /** @description Only those who have not entered. */
                    only_absent?: boolean;
                    /** @description `en` or `zh`. By default, that of the event's title. */
                    language?: string;
                };
                answer: {
                    queued: number;
                    without_email: number;
                };
            };
            "GET /rooms": {
                answer: components["schemas"]["RoomList"];
            };
            "POST /rooms": {
                body: components["schemas"]["RoomSettings"];
                answer: components["schemas"]["Room"];
            };
            "GET /rooms/{id}": {
                answer: components["schemas"]["Room"];
            };
            "PATCH /rooms/{id}": {
                body: components["schemas"]["RoomSettings"];
                answer: components["schemas"]["Room"];
            };
            "POST /rooms/{id}/open": {
                answer: components["schemas"]["Room"];
            };
            "POST /rooms/{id}/pause": {
                answer: components["schemas"]["Room"];
            };
            "POST /rooms/{id}/close": {
                answer: components["schemas"]["Room"];
            };
            "POST /rooms/{id}/copies": {
                body: components["schemas"]["EventCopy"];
                answer: components["schemas"]["Room"];
            };
            "GET /rooms/{id}/audit": {
                answer: components["schemas"]["AuditLog"];
            };
            "GET /rooms/{id}/captcha": {
                answer: components["schemas"]["Challenge"];
            };
            "GET /rooms/{id}/me": {
                answer: components["schemas"]["RoomMe"];
            };
            "GET /rooms/{id}/posts": {
                answer: components["schemas"]["RoomPostList"];
            };
            "POST /rooms/{id}/posts": {
                body: components["schemas"]["RoomPostRequest"];
                answer: components["schemas"]["RoomPost"];
            };
            "GET /rooms/{id}/posts/{post}": {
                answer: components["schemas"]["RoomPost"];
            };
            "PATCH /rooms/{id}/posts/{post}": {
                body: components["schemas"]["RoomPostMarks"];
                answer: components["schemas"]["RoomPost"];
            };
            "POST /rooms/{id}/posts/{post}/approve": {
                body: components["schemas"]["RoomDecision"];
                answer: components["schemas"]["RoomPost"];
            };
            "POST /rooms/{id}/posts/{post}/reject": {
                body: components["schemas"]["RoomDecision"];
                answer: components["schemas"]["RoomPost"];
            };
            "PUT /rooms/{id}/posts/{post}/silence": {
                answer: components["schemas"]["RoomSilence"];
            };
            "DELETE /rooms/{id}/posts/{post}/silence": {
                answer: components["schemas"]["RoomSilence"];
            };
            "GET /rooms/{id}/silenced": {
                answer: components["schemas"]["RoomPostList"];
            };
            "PATCH /rushes/{id}/plates/{plate}": {
                body: {
                    plate?: string;
                    /**
                     * @description Empty follows the premium pattern.
                     * @enum {unknown}
                     */
                    tier?: "normal" | "premium" | "";
                    /** @description Null follows the rush's. */
                    price?: components["schemas"]["TypedAmount"];
                    resell?: boolean;
                    reason?: string;
                };
                answer: components["schemas"]["Plate"];
            };
            "POST /rushes/{id}/deposits/{deposit}/accept": {
                body: {
                    reason?: string;
                };
                answer: components["schemas"]["DepositRecord"];
            };
            "POST /rushes/{id}/deposits/{deposit}/refund": {
                body: {
                    reason?: string;
                };
                answer: components["schemas"]["DepositRecord"];
            };
            "PATCH /rushes/{id}/refunds/{deposit}": {
                body: {
                    /** @enum {unknown} */
                    status: "paid" | "void" | "due";
                    reason?: string;
                };
                answer: components["schemas"]["DepositRecord"];
            };
            "GET /rushes/{id}/line": {
                answer: {
                    waiters: components["schemas"]["Waiter"][];
                    total: number;
                };
            };
            "POST /rushes/{id}/tickets": {
                body: {
                    /** @description Plates, however they are typed, the favourite first. */
                    choices?: string[];
                    /**
                     * @description With no free choice, take no other plate and do not wait.
                     * @default false
                     */
                    only_choices?: boolean;
                    captcha?: string;
                };
                answer: components["schemas"]["Ticket"] | components["schemas"]["Ticket"];
            };
            "GET /rushes/{id}/lottery": {
                answer: components["schemas"]["LotteryRecord"];
            };
            "PUT /rushes/{id}/lottery/beacon": {
                body: {
                    /** @description Whole numbers in rising order joined by `,`, or lower-case hex. */
                    beacon: string;
                };
                answer: components["schemas"]["LotteryRecord"];
            };
            "POST /deposits": {
                body: components["schemas"]["Payment"] & {
                    payment_code: string;
                };
                answer: components["schemas"]["HoldAddress"] & components["schemas"]["DepositReceipt"];
            };
            "GET /payment-codes/{code}": {
                answer: components["schemas"]["HoldAddress"];
            };
            "GET /rushes/{id}/deposits": {
                answer: {
                    deposits: components["schemas"]["DepositRecord"][];
                    total: number;
                };
            };
            "GET /rushes/{id}/money": {
                answer: components["schemas"]["MoneyTotals"];
            };
            "GET /rushes/{id}/me/history": {
                answer: {
                    events: components["schemas"]["OwnEvent"][];
                };
            };
            "GET /rushes/{id}/holds": {
                answer: {
                    holds: components["schemas"]["HoldRecord"][];
                    total: number;
                };
            };
            "GET /rushes/{id}/holds/{hold}": {
                answer: components["schemas"]["HoldRecord"];
            };
            "POST /rushes/{id}/holds/{hold}/cancel": {
                body: {
                    reason?: string;
                    unless_sold?: boolean;
                };
                answer: components["schemas"]["HoldRecord"];
            };
            "POST /rushes/{id}/extensions": {
                body: {
                    seconds: number;
                    revive?: boolean;
                };
                answer: components["schemas"]["Extended"];
            };
            "POST /rushes/{id}/reviews/next": {
                answer: components["schemas"]["HoldRecord"];
            };
            "POST /rushes/{id}/reviews": {
                body: components["schemas"]["ReviewDecision"];
                answer: {
                    decided: number[];
                    skipped: number[];
                };
            };
            "POST /rushes/{id}/holds/{hold}/deposit": {
                body: components["schemas"]["Payment"];
                answer: components["schemas"]["DepositReceipt"];
            };
            "POST /rushes/{id}/deposits/import": {
                answer: components["schemas"]["DepositImportResult"];
            };
            "GET /rushes/{id}/refunds": {
                answer: {
                    refunds: components["schemas"]["Refund"][];
                    total: number;
                };
            };
            "GET /rushes/{id}/history": {
                answer: {
                    events: components["schemas"]["HoldEvent"][];
                    total: number;
                };
            };
            "GET /rushes/{id}/activity": {
                answer: components["schemas"]["RushActivity"];
            };
            "GET /rushes/{id}/outages": {
                answer: {
                    outages: components["schemas"]["Outage"][];
                    total: number;
                };
            };
            "GET /rushes/{id}/reviews/mine": {
                answer: {
                    holds: components["schemas"]["HoldRecord"][];
                };
            };
            "GET /rushes": {
                answer: {
                    rushes: components["schemas"]["Rush"][];
                    total: number;
                };
            };
            "POST /rushes": {
                body: components["schemas"]["RushSettings"];
                answer: components["schemas"]["Rush"];
            };
            "GET /rushes/{id}": {
                answer: components["schemas"]["Rush"];
            };
            "PATCH /rushes/{id}": {
                body: components["schemas"]["RushSettings"];
                answer: components["schemas"]["Rush"] & {
                    warnings?: string[];
                    /** @description The warnings with their codes. */
                    notes?: components["schemas"]["Wording"][];
                };
            };
            "POST /rushes/{id}/open": {
                answer: components["schemas"]["Rush"];
            };
            "POST /rushes/{id}/pause": {
                answer: components["schemas"]["Rush"];
            };
            "POST /rushes/{id}/close": {
                answer: components["schemas"]["Rush"];
            };
            "GET /rushes/{id}/captcha": {
                answer: components["schemas"]["Challenge"];
            };
            "GET /rushes/{id}/audit": {
                answer: components["schemas"]["AuditLog"];
            };
            "GET /rushes/{id}/plates": {
                answer: {
                    plates: components["schemas"]["Plate"][];
                    total: number;
                    page: number;
                    counts: components["schemas"]["PlateCounts"];
                };
            };
            "POST /rushes/{id}/plates/import": {
                answer: components["schemas"]["ImportResult"];
            };
            "GET /rushes/{id}/batches": {
                answer: {
                    batches: components["schemas"]["Batch"][];
                };
            };
            "POST /rushes/{id}/claims": {
                body: {
                    /** @description However it is typed. */
                    plate: string;
                    captcha?: string;
                };
                answer: components["schemas"]["Hold"];
            };
            "POST /rushes/{id}/draws": {
                body: {
                    captcha?: string;
                };
                answer: components["schemas"]["Hold"] | {
                    position: number;
                };
            };
            "GET /rushes/{id}/me": {
                answer: components["schemas"]["Standing"];
            };
            "POST /rushes/{id}/holds/{hold}/confirm": {
                answer: components["schemas"]["Hold"];
            };
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Role = components['schemas']['Role'];
export type Duty = components['schemas']['Duty'];
export type ScopeEvents = components['schemas']['ScopeEvents'];
export type Credentials = components['schemas']['Credentials'];
export type SignedLink = components['schemas']['SignedLink'];
export type User = components['schemas']['User'];
export type Session = components['schemas']['Session'];
export type CurrentSession = components['schemas']['CurrentSession'];
export type ApiToken = components['schemas']['ApiToken'];
export type AddressWithRule = components['schemas']['AddressWithRule'];
export type AddressReport = components['schemas']['AddressReport'];
export type AddressList = components['schemas']['AddressList'];
export type AddressRuleRequest = components['schemas']['AddressRuleRequest'];
export type AddressRulesRequest = components['schemas']['AddressRulesRequest'];
export type AddressRuleChange = components['schemas']['AddressRuleChange'];
export type Venue = components['schemas']['Venue'];
export type Undecided = components['schemas']['Undecided'];
export type Admission = components['schemas']['Admission'];
export type Time = components['schemas']['Time'];
export type Wording = components['schemas']['Wording'];
export type Error = components['schemas']['Error'];
export type ViewerCount = components['schemas']['ViewerCount'];
export type Frame = components['schemas']['Frame'];
export type ImportResult = components['schemas']['ImportResult'];
export type Challenge = components['schemas']['Challenge'];
export type AuditLog = components['schemas']['AuditLog'];
export type ErrorCode = components['schemas']['ErrorCode'];
export type NoteCode = components['schemas']['NoteCode'];
export type Candidate = components['schemas']['Candidate'];
export type Category = components['schemas']['Category'];
export type CandidateList = components['schemas']['CandidateList'];
export type CandidateEdit = components['schemas']['CandidateEdit'];
export type PhotoReport = components['schemas']['PhotoReport'];
export type BallotList = components['schemas']['BallotList'];
export type BallotSelection = components['schemas']['BallotSelection'];
export type VoidRequest = components['schemas']['VoidRequest'];
export type VoidPreview = components['schemas']['VoidPreview'];
export type Void = components['schemas']['Void'];
export type VoidList = components['schemas']['VoidList'];
export type VoteTimeline = components['schemas']['VoteTimeline'];
export type Burst = components['schemas']['Burst'];
export type BurstReport = components['schemas']['BurstReport'];
export type Recount = components['schemas']['Recount'];
export type PublicBallot = components['schemas']['PublicBallot'];
export type PublicVoids = components['schemas']['PublicVoids'];
export type VoterList = components['schemas']['VoterList'];
export type Application = components['schemas']['Application'];
export type Submission = components['schemas']['Submission'];
export type SubmissionList = components['schemas']['SubmissionList'];
export type SubmissionReview = components['schemas']['SubmissionReview'];
export type ContestSettings = components['schemas']['ContestSettings'];
export type Contest = components['schemas']['Contest'];
export type ContestList = components['schemas']['ContestList'];
export type FinalRequest = components['schemas']['FinalRequest'];
export type Final = components['schemas']['Final'];
export type Vote = components['schemas']['Vote'];
export type VoteReceipt = components['schemas']['VoteReceipt'];
export type Allowance = components['schemas']['Allowance'];
export type Tallies = components['schemas']['Tallies'];
export type ContestBoard = components['schemas']['ContestBoard'];
export type ContestEvent = components['schemas']['ContestEvent'];
export type EventCopy = components['schemas']['EventCopy'];
export type ContestCopy = components['schemas']['ContestCopy'];
export type RushCopy = components['schemas']['RushCopy'];
export type OwnData = components['schemas']['OwnData'];
export type Upload = components['schemas']['Upload'];
export type Picture = components['schemas']['Picture'];
export type Thread = components['schemas']['Thread'];
export type Actor = components['schemas']['Actor'];
export type FeedNotification = components['schemas']['FeedNotification'];
export type NotificationPage = components['schemas']['NotificationPage'];
export type ReportReason = components['schemas']['ReportReason'];
export type NewPostReport = components['schemas']['NewPostReport'];
export type PostReport = components['schemas']['PostReport'];
export type ReportQueue = components['schemas']['ReportQueue'];
export type SiteAuditLog = components['schemas']['SiteAuditLog'];
export type NewPost = components['schemas']['NewPost'];
export type Post = components['schemas']['Post'];
export type PostPage = components['schemas']['PostPage'];
export type PostEvent = components['schemas']['PostEvent'];
export type TotalsByPost = components['schemas']['TotalsByPost'];
export type Profile = components['schemas']['Profile'];
export type ProfilePage = components['schemas']['ProfilePage'];
export type SignIn = components['schemas']['SignIn'];
export type ChangeReason = components['schemas']['ChangeReason'];
export type Code = components['schemas']['Code'];
export type CodeBatch = components['schemas']['CodeBatch'];
export type CodeList = components['schemas']['CodeList'];
export type RosterPerson = components['schemas']['RosterPerson'];
export type RosterPage = components['schemas']['RosterPage'];
export type RosterCorrection = components['schemas']['RosterCorrection'];
export type Color = components['schemas']['Color'];
export type EventLook = components['schemas']['EventLook'];
export type SiteSettings = components['schemas']['SiteSettings'];
export type Site = components['schemas']['Site'];
export type EmailCode = components['schemas']['EmailCode'];
export type MailStatus = components['schemas']['MailStatus'];
export type UnsentMail = components['schemas']['UnsentMail'];
export type RoomSettings = components['schemas']['RoomSettings'];
export type Room = components['schemas']['Room'];
export type RoomList = components['schemas']['RoomList'];
export type RoomPostRequest = components['schemas']['RoomPostRequest'];
export type RoomPost = components['schemas']['RoomPost'];
export type RoomPostList = components['schemas']['RoomPostList'];
export type RoomDecision = components['schemas']['RoomDecision'];
export type RoomPostMarks = components['schemas']['RoomPostMarks'];
export type RoomSilence = components['schemas']['RoomSilence'];
export type RoomMe = components['schemas']['RoomMe'];
export type RoomBoard = components['schemas']['RoomBoard'];
export type RoomEvent = components['schemas']['RoomEvent'];
export type RoomAnnouncement = components['schemas']['RoomAnnouncement'];
export type Waiter = components['schemas']['Waiter'];
export type Extended = components['schemas']['Extended'];
export type LotteryPhase = components['schemas']['LotteryPhase'];
export type Lottery = components['schemas']['Lottery'];
export type LotteryPlate = components['schemas']['LotteryPlate'];
export type TicketStatus = components['schemas']['TicketStatus'];
export type Ticket = components['schemas']['Ticket'];
export type LotteryRecord = components['schemas']['LotteryRecord'];
export type LotteryEvent = components['schemas']['LotteryEvent'];
export type TicketEvent = components['schemas']['TicketEvent'];
export type Amount = components['schemas']['Amount'];
export type TypedAmount = components['schemas']['TypedAmount'];
export type Payment = components['schemas']['Payment'];
export type HoldAddress = components['schemas']['HoldAddress'];
export type DepositStatus = components['schemas']['DepositStatus'];
export type RefundCause = components['schemas']['RefundCause'];
export type OwnDeposit = components['schemas']['OwnDeposit'];
export type DepositRecord = components['schemas']['DepositRecord'];
export type MoneyTotal = components['schemas']['MoneyTotal'];
export type MoneyTotals = components['schemas']['MoneyTotals'];
export type OwnEvent = components['schemas']['OwnEvent'];
export type HoldRecord = components['schemas']['HoldRecord'];
export type ReviewDecision = components['schemas']['ReviewDecision'];
export type DepositReceipt = components['schemas']['DepositReceipt'];
export type DepositOutcomes = components['schemas']['DepositOutcomes'];
export type DepositImportResult = components['schemas']['DepositImportResult'];
export type Refund = components['schemas']['Refund'];
export type HoldEvent = components['schemas']['HoldEvent'];
export type RushActivity = components['schemas']['RushActivity'];
export type RushFigures = components['schemas']['RushFigures'];
export type Outage = components['schemas']['Outage'];
export type RushState = components['schemas']['RushState'];
export type RushSettings = components['schemas']['RushSettings'];
export type Rush = components['schemas']['Rush'];
export type Plate = components['schemas']['Plate'];
export type PlateCounts = components['schemas']['PlateCounts'];
export type Batch = components['schemas']['Batch'];
export type HoldState = components['schemas']['HoldState'];
export type Hold = components['schemas']['Hold'];
export type Standing = components['schemas']['Standing'];
export type StandingEvent = components['schemas']['StandingEvent'];
export type RushBoard = components['schemas']['RushBoard'];
export type RushStateEvent = components['schemas']['RushStateEvent'];
export type RushBoardEvent = components['schemas']['RushBoardEvent'];
export type Logins = components['schemas']['Logins'];
export type Webhook = components['schemas']['Webhook'];
export type Announcement = components['schemas']['Announcement'];
export type ContestAnnouncement = components['schemas']['ContestAnnouncement'];
export type OutboxHealth = components['schemas']['OutboxHealth'];
export type Routes = components['schemas']['Routes'];
export type $defs = Record<string, never>;
type WithRequired<T, K extends keyof T> = T & {
    [P in K]-?: T[P];
};
export type operations = Record<string, never>;

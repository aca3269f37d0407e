#lang racket/base
;; All that the source rules need to know from Racket. `src/runner/examination.rs` describes the reply.

(require racket/list
         "blame.rkt"
         "choose.rkt"
         "coverage.rkt"
         "limits.rkt"
         "load.rkt"
         "own-tests.rkt"
         "source.rkt"
         "test-forms.rkt")

;; jsexpr (listof symbol) ((-> any) jsexpr boolean -> any) jsexpr -> jsexpr
;; It is given the request, the names that mark a game's file, a way to run within limits, and those for loading.
(provide examine)

(define (examine request wanted limited load-limits)
  (define (field name) (hash-ref request name))
  (define choice (if (null? (field 'roots)) (choose-file (field 'files) wanted) #f))
  (define roots (cond [(string? choice) (list choice)] [choice '()] [else (field 'roots)]))
  (define paths (map full-path (append roots (files-testing roots (field 'files)))))
  (define was-delayed? #f)
  (define (run-limited thunk limits patient?)
    (define result (limited thunk limits patient?))
    (set! was-delayed? (or was-delayed? (and (stopped? result) (eq? (stopped-why result) 'delayed))))
    result)
  ;; Gives the trouble that the thunk met, or #f.
  (define (trouble-in thunk)
    (define result (run-limited (λ () (with-handlers ([(λ (_) #t) trouble]) (thunk) #f)) load-limits #t))
    (if (stopped? result) (hasheq 'words "it ran out of time or memory" 'sure #f) result))
  (define (run-tests)
    (parameterize ([current-directory (folder-of (car paths))])
      (run-own-tests! (declared-files) (λ (thunk patient?) (run-limited thunk (field 'test-limits) patient?)))))

  (define not-compiled
    (if (null? roots)
        (hasheq 'words "several files may be the program" 'sure #f)
        (trouble-in (λ () (for ([path paths]) (module-declared? path #t))))))
  (define not-run (or not-compiled (and (field 'tests) (trouble-in run-tests))))
  (define (describe-file path)
    (define file (findf (λ (file) (equal? (declared-path file) path)) (declared-files)))
    (define header (header-of path))
    (hasheq 'name (relative path)
            'header (or header 'null)
            'misfits (if (and file (not header)) (misfits file (field 'languages) trouble-in) (hasheq))
            'has_checks (and file (mentions-checks? (map syntax->datum (declared-forms file))))
            'tests_left_out (or (and file (declared-tests-left-out file)) 'null)
            'branches (if (and file (not not-run) (field 'tests))
                          (branches path (declared-forms file) (is-teaching? (declared-language file)))
                          '())))
  (define files (map describe-file (remove-duplicates (append paths (files-read)))))
  (hasheq 'files files 'trouble (or not-run 'null) 'tests (test-results) 'was_delayed was-delayed?))

(define (folder-of path)
  (let-values ([(folder _name _dir?) (split-path path)]) folder))

;; It is `sure` unless the program may load on the student's own machine, or with its own input.
(define (trouble raised)
  (define takes-arguments?
    (for*/or ([file (declared-files)] [form (declared-forms file)])
      (memq 'current-command-line-arguments (flatten (syntax->datum form)))))
  (define-values (words place) (locate-load-error raised))
  (hasheq 'words words
          'place (or place 'null)
          'sure (not (or (needs-more? raised) (wants-input? raised) (exited? raised) takes-arguments?))))

;; For a file without a header: each of these languages that it does not compile in, with the reason.
(define (misfits file languages trouble-in)
  (for*/hasheq ([language languages]
                #:unless (equal? language (declared-language file))
                [found (in-value (trouble-in (λ () (check-language (declared-path file) (string->symbol language)))))]
                #:when found)
    ;; What only full Racket takes may instead have come from a teachpack that the lost header named.
    (define is-sure? (and (hash-ref found 'sure) (is-teaching? (declared-language file))))
    (values (string->symbol language) (hash-set found 'sure is-sure?))))

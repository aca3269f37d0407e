#lang racket/base
;; Turning a submission's module, as it was read, into code that runs here.

;; Forms that are put into a student's module need names that its language does not bind.
(require (only-in racket/base [#%plain-app driver:app] [quote driver:quote])
         racket/list
         racket/string
         "blame.rkt"
         "instrument.rkt"
         "libraries.rkt"
         "test-forms.rkt")

;; `tests` says which of its tests a module keeps:
;;   'all    those that would run as the file loads are made to wait for `own-tests.rkt`
;;   'idle   those are left out, and the rest are kept
;;   'none
;; `report-line` is told the line of each top-level form before it runs.
(provide module-forms           ; syntax -> (listof syntax)
         module-language        ; syntax -> string
         is-teaching?           ; string -> boolean, of a language
         has-tests-to-control?  ; syntax -> boolean: whether 'all is any different from 'idle
         expand-module          ; syntax tests report-line -> syntax
         compile-module         ; syntax path tests report-line -> compiled code
         lost-pictures)         ; syntax -> (listof natural): the line of each dot

(define (module-forms module)
  (syntax-case module ()
    [(_ _ _ (begin . forms)) (eq? (syntax-e #'begin) '#%module-begin) (syntax->list #'forms)]
    [(_ _ _ . forms) (syntax->list #'forms)]))

(define (lost-pictures module)
  (let collect ([form (syntax->datum module)])
    (cond [(not (pair? form)) '()]
          [(eq? (car form) 'playmark:picture) (cdr form)]
          [else (append (collect (car form)) (collect (cdr form)))])))

(define (module-language module)
  (syntax-case module () [(_ _ language . _) (or (library-name (syntax->datum #'language)) "")]))

(define (is-teaching? language)
  (string-prefix? language "lang/htdp-"))

(define (is-test-module? form)
  (syntax-case form ()
    [(_ name . _) (and (equal? (head-name form) "module+") (eq? (syntax-e #'name) 'test))]
    [_ #f]))

(define (has-tests-to-control? module)
  (ormap (λ (form) (or (is-test-module? form) (needs-control? form))) (module-forms module)))

(define (compile-module module path tests report-line)
  (define lines (definition-lines (module-forms module)))
  (compile-syntax (instrument (expand-module module tests report-line) path lines)))

(define (expand-module module tests report-line)
  (define lines (definition-lines (module-forms module)))
  (define language (module-language module))
  (define is-gui? (regexp-match? #rx"^(racket|scheme)/gui$" language))
  (define (adapted form)
    (define head (head-name form))
    (define kept
      (cond
        [(hash-has-key? lines (string->symbol head)) (list form)]
        ;; Signatures only check a program, and older versions of Racket do not have them.
        [(and (is-teaching? language) (equal? head ":")) '()]
        [(and (eq? tests 'all) (needs-control? form)) (controlled form)]
        [(and (eq? tests 'all) (is-test-module? form))
         (define parts (syntax->list form))
         (list (datum->syntax form (list* (car parts) (cadr parts) (append-map adapted (cddr parts))) form form))]
        [(or (runs-at-once? form) (and (eq? tests 'none) (is-test? form))) '()]
        [else (list (seeded (adapt-require form)))]))
    (if (null? kept) '() (cons (line-marker form report-line) kept)))
  (when (is-teaching? language)
    (use-teaching-words!))
  (define forms
    (if (or (is-teaching? language) is-gui? (regexp-match? #rx"^(racket|scheme)(/base)?$" language))
        (append-map adapted (module-forms module))
        (module-forms module)))
  (define pictures (if (null? (lost-pictures module)) '() (list (require-form 'playmark/picture))))
  (syntax-case module ()
    [(head name written . _)
     (expand-syntax
      (datum->syntax #f
                     (list #'head #'name (if is-gui? (gui-language) #'written) `(#%module-begin ,@pictures ,@forms))
                     module))]))

(define (gui-language)
  (cadr (syntax->list (adapt-require (datum->syntax #f '(require racket/gui))))))

(define (line-marker form report-line)
  #`(driver:app (driver:quote #,(λ () (report-line (syntax-line form))))))

;; (listof syntax) -> (hash symbol natural)
(define (definition-lines forms)
  (define (name-of target) (syntax-case target () [(inner . _) (name-of #'inner)] [_ (syntax-e target)]))
  (for/fold ([lines (hasheq)]) ([form forms])
    (syntax-case form ()
      [(head target . _)
       (and (memq (syntax-e #'head) '(define define/contract define/match)) (syntax-line form))
       (hash-set lines (name-of #'target) (syntax-line form))]
      [_ lines])))

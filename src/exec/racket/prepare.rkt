#lang racket/base
;; Turning a submission's module, as it was read, into code that runs here.

;; Forms that are put into a student's module need names that its language does not bind.
(require (only-in racket/base [#%plain-app driver:app] [quote driver:quote])
         racket/list
         racket/string
         "blame.rkt"
         "instrument.rkt"
         "libraries.rkt")

(provide module-forms    ; syntax -> (listof syntax)
         compile-module  ; syntax #:tests? boolean (natural -> void) -> compiled code; it reports each line that it runs
         lost-pictures)  ; syntax -> (listof natural): the line of each dot

(define (module-forms module)
  (syntax-case module ()
    [(_ _ _ (begin . forms)) (eq? (syntax-e #'begin) '#%module-begin) (syntax->list #'forms)]
    [(_ _ _ . forms) (syntax->list #'forms)]))

(define (lost-pictures module)
  (let collect ([form (syntax->datum module)])
    (cond [(not (pair? form)) '()]
          [(eq? (car form) 'playmark:picture) (cdr form)]
          [else (append (collect (car form)) (collect (cdr form)))])))

(define (compile-module module #:tests? tests? report-line)
  (define lines (definition-lines (module-forms module)))
  (define (is-left-out? form)
    (define head (head-name form))
    (and (not (hash-has-key? lines (string->symbol head)))
         (or (regexp-match? RUNNING-TEST head) (and (not tests?) (regexp-match? TEST head)))))
  (compile-syntax (instrument (expand-syntax (adapt module is-left-out? report-line)) lines)))

;; The teaching languages' own tests are compiled and never run. These would run as the file loads.
;; Signatures too only check a program, and older versions of Racket do not have them.
(define RUNNING-TEST
  (pregexp (string-append "^(test|run-tests|generate-report|test-(case|begin|equal\\?|true|false)"
                          "|check(-(not-)?(eq\\?|eqv\\?|equal\\?|true|false|exn)|-pred|-=|-match)?)$")))
(define TEST #rx"^check-|^begin-for-test$|^module[+]$")

(define (head-name form)
  (syntax-case form ()
    [(head . _) (identifier? #'head) (symbol->string (syntax-e #'head))]
    [_ ""]))

(define (adapt module is-left-out? report-line)
  (syntax-case module ()
    [(head name language . _)
     (let* ([level (or (library-name (syntax->datum #'language)) "")]
            [is-teaching? (string-prefix? level "lang/htdp-")]
            [is-gui? (regexp-match? #rx"^(racket|scheme)/gui$" level)]
            [pictures (if (null? (lost-pictures module)) '() (list (require-form 'playmark/picture)))])
       (define (adapted form)
         (if (or (is-left-out? form) (and is-teaching? (equal? (head-name form) ":")))
             '()
             (list (line-marker form report-line) (adapt-require form))))
       (when is-teaching?
         (use-teaching-words!))
       (define forms
         (if (or is-teaching? is-gui? (regexp-match? #rx"^(racket|scheme)(/base)?$" level))
             (append-map adapted (module-forms module))
             (module-forms module)))
       (datum->syntax #f
                      (list #'head #'name (if is-gui? (gui-language) #'language) `(#%module-begin ,@pictures ,@forms))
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

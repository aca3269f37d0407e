#lang racket/base
;; Libraries that need a display or a network, or are not installed. Each is given a stand-in, or left out.

;; A form that is put into a student's module needs a name that its language does not bind.
(require (only-in racket/base [require driver:require])
         racket/runtime-path
         racket/string
         syntax/modresolve
         "records.rkt")

(provide install-resolver!  ; -> void
         library-name       ; any -> (or/c string #f): one name for all the ways to write a library or its teachpack
         require-form       ; any -> syntax
         adapt-require)     ; syntax -> syntax, given any top-level form

(define-runtime-path driver-folder ".")

;; What a student's `require` gets instead. Compiled libraries keep the real ones.
(define STAND-INS
  (hash "2htdp/image" 'playmark/image
        "picturing-programs" 'playmark/picturing-programs
        "picturing-programs/main" 'playmark/picturing-programs
        "racket/gui" 'playmark/gui
        "racket/gui/base" 'playmark/gui-base
        "mred" 'playmark/gui-base
        "mred/mred" 'playmark/gui-base
        "htdp/world" 'htdp/image
        "htdp/testing" 'test-engine/racket-tests
        "test-engine/racket-gui" 'test-engine/racket-tests
        "test-engine/scheme-gui" 'test-engine/racket-tests))
;; Their stand-ins lack whatever opens a window.
(define PARTIAL #rx"^racket/gui|^mred|^htdp/world")
;; Whatever leads to this module cannot be run.
(define NEEDS-DISPLAY #rx"mred/private/wx/platform[.]rkt$")

(define (install-resolver!)
  (define resolve (current-module-name-resolver))
  (current-module-name-resolver
   (case-lambda
     [(name namespace) (resolve name namespace)]
     [(module from syntax load?)
      (define name (or (library-name module) ""))
      (when (and (pair? module) (eq? (car module) 'planet))
        (raise (exn:fail:network (format "cannot download ~s" module) (current-continuation-marks))))
      (define own (regexp-match #rx"^playmark/(.*)|^2htdp/(universe)$" name))
      (resolve (if own (driver-file (or (cadr own) (caddr own))) module) from syntax load?)])))

(define (driver-file name)
  (simplify-path (build-path driver-folder (string-append name ".rkt"))))

(define (library-name module)
  (define written
    (cond
      [(symbol? module) (symbol->string module)]
      [(and (list? module) (> (length module) 1) (eq? (car module) 'lib) (andmap string? (cdr module)))
       (string-join (append (cddr module) (list (cadr module))) "/")]
      [else #f]))
  (and written (regexp-replace* #rx"^teachpack/|[.](ss|rkt)$" written "")))

(define (require-form library)
  (datum->syntax #f (list #'driver:require library)))

(define (adapt-require form)
  (syntax-case form ()
    [(head spec ...)
     (eq? (syntax-e #'head) 'require)
     (let* ([specs (syntax->list #'(spec ...))] [adapted (map adapt-spec specs)])
       ;; The teaching languages' own `require` would look for a stand-in on disk.
       (if (andmap eq? specs adapted) form (datum->syntax form (cons #'driver:require (filter values adapted)) form)))]
    [_ form]))

;; syntax -> (or/c syntax #f): #f to leave it out
(define (adapt-spec spec)
  (define (around inner rebuild)
    (define adapted (adapt-spec inner))
    (if (eq? adapted inner) spec (and adapted (datum->syntax spec (rebuild adapted) spec))))
  (syntax-case spec ()
    [(head inner . rest)
     (memq (syntax-e #'head) '(only-in except-in rename-in))
     (around #'inner (λ (inner) (list* #'head inner #'rest)))]
    [(head prefix inner)
     (eq? (syntax-e #'head) 'prefix-in)
     (around #'inner (λ (inner) (list #'head #'prefix inner)))]
    [_ (adapt-module spec (syntax->datum spec))]))

(define (adapt-module spec module)
  (define name (library-name module))
  (cond
    [(hash-ref STAND-INS name #f)
     => (λ (stand-in)
          (when (regexp-match? PARTIAL name)
            (note-lacking! name))
          (datum->syntax spec stand-in spec))]
    [(or (not (module-path? module)) (equal? name "2htdp/universe") (is-available? module)) spec]
    [else
     (note-lacking! (or name (format "~a" (file-of module))))
     #f]))

(define (file-of module)
  (if (and (pair? module) (eq? (car module) 'file)) (cadr module) module))

(define (is-available? module)
  (cond
    [(string? (file-of module))
     (define path (path->complete-path (file-of module) (current-load-relative-directory)))
     (or (file-exists? path) (file-exists? (path-replace-extension path ".rkt")))]
    [(and (pair? module) (memq (car module) '(quote submod))) #t]
    [else (with-handlers ([exn:fail? (λ (_) #f)]) (not (needs-display? (resolve-module-path module))))]))

;; It follows imports without running them. A library that is not installed raises an error.
(define (needs-display? library)
  (define seen (make-hash))
  (let visit ([module library])
    (define file (if (pair? module) (cadr module) module))
    (cond
      [(or (not (path? file)) (hash-ref seen module #f)) #f]
      [(regexp-match? NEEDS-DISPLAY file) #t]
      [else
       (hash-set! seen module #t)
       (module-declared? module #t)
       (for*/or ([phase (module->imports module)] #:when (eqv? (car phase) 0) [import (cdr phase)])
         (visit (resolve-module-path-index import module)))])))

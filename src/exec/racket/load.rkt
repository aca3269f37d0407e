#lang racket/base
;; Loading a submission, with stand-ins for the libraries that need a display or a network.

(require racket/list
         racket/runtime-path
         racket/string
         "blame.rkt"
         "hooks.rkt"
         "libraries.rkt"
         "prepare.rkt"
         "records.rkt"
         "source.rkt"
         (only-in "student.rkt" student)
         "variables.rkt")

(provide install-loader!      ; -> void
         load-student         ; string -> student, or raises
         full-path            ; string -> path
         (struct-out declared)
         declared-files       ; -> (listof declared): each comes after those that it requires
         files-read           ; -> (listof path): those, and any that did not compile
         run-afresh!          ; declared -> void
         check-language       ; path symbol -> any: raises unless a file without a header compiles in that language
         is-teaching?
         needs-more?          ; any -> boolean: whether the student's own machine might have loaded it
         locate-load-error    ; any -> (values string (or/c (list file line) #f))
         describe-load-error) ; any -> string

(define-runtime-path driver-folder ".")
(define folder (current-directory))

;; A file that has compiled. `tests-left-out` is #f, or the reason why it has compiled without some of its tests.
(struct declared (path name code forms language tests-left-out))

(define files '())
(define read-paths '())
(define failures (make-hash))
(define (declared-files) (reverse files))
(define (files-read) (reverse read-paths))

;; The top-level form that is running, since Racket gives no line for an error in one.
(define running #f)

(define (inside? folder path)
  (string-prefix? (path->string (simplify-path path)) (path->string (simplify-path folder))))

(define (submitted? path)
  (and (path? path) (inside? folder path) (not (inside? driver-folder path))))

(define (install-loader!)
  (define load-compiled (current-load/use-compiled))
  (install-resolver!)
  (current-load/use-compiled
   (λ (path name)
     (cond
       [(not (and (submitted? path) (file-exists? path))) (load-compiled path name)]
       ;; This asks for a submodule only if it is already compiled.
       [(and (pair? name) (not (car name))) (void)]
       [else (declare path)]))))

;; Declares the first reading that compiles. A file that has failed once is not compiled again.
(define (declare path)
  (define (remember-failure raised)
    (hash-set! failures path raised)
    (raise raised))
  (set! read-paths (cons path read-paths))
  (when (hash-has-key? failures path)
    (raise (hash-ref failures path)))
  (define file
    (with-handlers ([exn:fail? remember-failure])
      (in-either-way path (λ (as-pictures?) (compile-any path (readings path as-pictures?))))))
  (eval (declared-code file))
  (set! files (cons file files)))

;; Lone dots are taken for pictures only if the file is no good as it is written.
(define (in-either-way path use)
  (define-values (base _name _dir?) (split-path path))
  ;; As in DrRacket, its definitions can then be replaced.
  (parameterize ([current-load-relative-directory base] [compile-enforce-module-constants #f])
    (if (has-dots? path) (with-handlers ([exn:fail? (λ (_) (use #t))]) (use #f)) (use #f))))

(define (check-language path language)
  (set! running #f)
  (in-either-way path (λ (as-pictures?) (expand-module (reading-as path language as-pictures?) 'idle void))))

;; A module that has been run is run again when it is declared again.
(define (run-afresh! file)
  (parameterize ([current-module-declare-name (declared-name file)] [compile-enforce-module-constants #f])
    (eval (declared-code file)))
  (dynamic-require (declared-path file) #f))

;; If none compiles, the commonest complaint is raised.
(define (compile-any path readings)
  (let try ([left readings] [errors '()])
    (cond
      [(null? left)
       (raise (argmax (λ (one) (count (λ (other) (equal? (place one) (place other))) errors)) (reverse errors)))]
      [else
       (define compiled (with-handlers ([exn:fail? values]) (compile-reading path ((car left)))))
       (if (exn? compiled) (try (cdr left) (cons compiled errors)) compiled)])))

;; Its tests may be all that needs a library which this machine lacks.
(define (compile-reading path module)
  (define (report-line line)
    (set! running (and line (srcloc path line #f #f #f)))
    ((current-line-listener) path line))
  (define left-out #f)
  (define (compile tests) (compile-module module path tests report-line))
  (define ((instead otherwise) raised)
    (set! left-out (describe-load-error raised))
    (otherwise))
  (define (compile-idle) (with-handlers ([needs-more? (instead (λ () (compile 'none)))]) (compile 'idle)))
  (define code
    (if (has-tests-to-control? module)
        (with-handlers ([exn:fail? (instead compile-idle)]) (compile 'all))
        (compile-idle)))
  (for ([line (lost-pictures module)])
    (note-lost-picture! (relative path) line))
  (declared path (current-module-declare-name) code (module-forms module) (module-language module) left-out))

(define (full-path name)
  (simplify-path (path->complete-path name folder)))

(define (load-student name)
  (define path (full-path name))
  (define-values (base _name _dir?) (split-path path))
  ;; Under a weaker inspector, no structure of the student's is opaque to a game's module.
  (parameterize ([current-directory base] [current-inspector (make-inspector)])
    (dynamic-require path #f))
  (define forms-of
    (for/hash ([file files]) (values (declared-path file) (map syntax->datum (declared-forms file)))))
  (remember! (for*/list ([(file forms) forms-of]
                         ;; A file may have been read and never run.
                         [namespace (in-value (with-handlers ([exn:fail? (λ (_) #f)]) (module->namespace file)))]
                         #:when namespace)
               (cons namespace forms))
             (worlds-so-far))
  (student (module->namespace path) (hash-ref forms-of path '()) (source-text path)))

;; any -> (or/c srcloc #f)
(define (place raised)
  (define places (if (exn:srclocs? raised) ((exn:srclocs-accessor raised) raised) '()))
  (or (findf (λ (place) (and (submitted? (srcloc-source place)) (srcloc-line place))) places) running))

(define (needs-more? raised)
  (or (exn:missing-module? raised)
      (exn:fail:filesystem? raised)
      (exn:fail:network? raised)
      (and (exn:fail:syntax? raised) (pair? (lacking-libraries)) (is-unbound? raised))
      (and (exn:fail? raised) (not (exn:fail:syntax? raised)) (used-placeholder?))
      (and (exn? raised)
           (regexp-match? (string-append "collection not found|cannot open module file|cannot find (the )?(file|module)"
                                         "|Gtk initialization|ffi-lib|wxme|WXME"
                                         ;; Each version of Racket takes a few more names.
                                         "|signature: this function|defined in the language or a required library")
                          (exn-message raised)))))

(define (is-unbound? raised)
  (regexp-match? #rx"unbound identifier|is not defined|not included in nested require" (describe raised)))

(define (locate-load-error raised)
  (define where (place raised))
  (values (regexp-replace #px"^[^\n]*?:\\d+:\\d+: " (describe raised) "")
          (and where (list (relative (srcloc-source where)) (srcloc-line where)))))

(define (describe-load-error raised)
  (define-values (words where) (locate-load-error raised))
  (if where (format "~a, line ~a: ~a" (first where) (second where) words) words))

#lang racket/base
;; Pasted pictures that became a lone `.` when a file was saved or copied as plain text.

(require racket/list)

(provide mark-dots      ; bytes -> bytes: each lone dot in the code is a call of `playmark:picture`, on the same line
         restore-pairs) ; syntax -> syntax: those that are Racket's own dots are dots again

(define DELIMITER #"][\\s(){}\",'`;")
(define TOKEN
  (byte-pregexp
   (bytes-append #"^(?:;[^\n]*|\"(?:[^\"\\\\]|\\\\.)*\"|#\\\\.|#[;|]"
                 #"|(?:[^" DELIMITER #"|\\\\]|\\\\.|\\|[^|]*\\|)+|.)")))

(define (mark-dots text)
  (define out (open-output-bytes))
  (let scan ([at 0] [line 1])
    (when (< at (bytes-length text))
      (define end (token-end text at))
      (define token (subbytes text at end))
      (if (equal? token #".") (fprintf out "(playmark:picture ~a)" line) (write-bytes token out))
      (scan end (+ line (for/sum ([byte token]) (if (= byte 10) 1 0))))))
  (get-output-bytes out))

(define (token-end text at)
  (define end (cdar (regexp-match-positions TOKEN text at)))
  (if (equal? (subbytes text at end) #"#|") (comment-end text end 1) end))

;; Block comments nest.
(define (comment-end text at depth)
  (define found (and (positive? depth) (regexp-match-positions #rx#"(#[|])|[|]#" text at)))
  (cond [found (comment-end text (cdar found) (if (cadr found) (add1 depth) (sub1 depth)))]
        [(zero? depth) at]
        [else (bytes-length text)]))

(define (dot? form)
  (syntax-case form ()
    [(head _) (eq? (syntax-e #'head) 'playmark:picture)]
    [_ #f]))

(define (named? pattern form)
  (and (identifier? form) (regexp-match? pattern (symbol->string (syntax-e form)))))

;; A dot is Racket's own where it makes a pair in data, a pattern or a list of parameters, or
;; where two stand around an operator.
(define (restore-pairs form [is-data? #f])
  (define parts (syntax->list form))
  (cond
    [(or (not parts) (null? parts) (dot? form)) form]
    [else
     (define head (car parts))
     (define holds-data? (or is-data? (named? #rx"^(quasi)?quote$|syntax|^match|^case-lambda$" head)))
     (define inner
       (for/list ([part parts] [place (in-naturals)])
         (restore-pairs part (or holds-data? (and (= place 1) (named? #rx"^(define|lambda$|λ$)" head))))))
     (define-values (before rest) (splitf-at inner (λ (part) (not (dot? part)))))
     (datum->syntax
      form
      (cond
        [(or (null? before) (< (length rest) 2) (dot? (second rest))) inner]
        [(and is-data? (= (length rest) 2)) (append before (second rest))]
        [(and (> (length rest) 3) (dot? (third rest)) (named? #px"^[-+*/<=>]+$" (second rest)))
         (cons (second rest) (append before (cdddr rest)))]
        [else inner])
      form
      form)]))

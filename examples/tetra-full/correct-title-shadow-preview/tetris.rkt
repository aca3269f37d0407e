#lang racket
;; An example submission written for playmark.
;; It is correct. It waits on a title until the space bar is pressed, and draws a solid
;; shadow and the next piece on the board itself, both with the same tile as the bricks.

(require 2htdp/image 2htdp/universe)

;; A cell is the complex number x+yi, with y upwards. The pile maps cells to colours.
(struct piece (colour origin offsets))
(struct game (stage piece next pile))

(define shapes
  '((green 0 1 +i 1+i) (blue -1 0 1 2) (purple -1 0 1 1+i) (cyan -1 0 1 -1+i)
    (orange -1 0 1 +i) (pink -1+i +i 0 1) (red -1 0 +i 1+i)))

(define (cells p) (map (curry + (piece-origin p)) (piece-offsets p)))
(define (move p by) (struct-copy piece p [origin (+ (piece-origin p) by)]))
(define (twist p by) (struct-copy piece p [offsets (map (curry * by) (piece-offsets p))]))
(define (fits? p pile)
  (for/and ([c (cells p)]) (and (<= 0 (real-part c) 9) (>= (imag-part c) 0) (not (hash-ref pile c #f)))))
(define (dropped p pile) (if (fits? (move p -i) pile) (dropped (move p -i) pile) p))

(define (any-piece)
  (define s (list-ref shapes (random 7)))
  (piece (car s) (+ 1 (random 7) +20i) (cdr s)))

(define (frozen p pile) (for/fold ([pile pile]) ([c (cells p)]) (hash-set pile c (piece-colour p))))
(define (cleared pile)
  (define full (filter (λ (y) (for/and ([x 10]) (hash-ref pile (make-rectangular x y) #f))) (range 20)))
  (for/hash ([(c colour) pile] #:unless (memv (imag-part c) full))
    (values (- c (* +i (count (curry > (imag-part c)) full))) colour)))

(define (tock g)
  (match-define (game stage p next pile) g)
  (cond [(eq? stage 'title) g]
        [(fits? (move p -i) pile) (game stage (move p -i) next pile)]
        [(ormap (λ (c) (> (imag-part c) 19)) (cells p)) (game 'over p next pile)]
        [else (game stage next (any-piece) (cleared (frozen p pile)))]))

(define (press g key)
  (match-define (game stage p next pile) g)
  (define q (case key [("left") (move p -1)] [("right") (move p 1)] [("a") (twist p +i)] [("s") (twist p -i)] [else p]))
  (cond [(eq? stage 'title) (if (key=? key " ") (game 'playing p next pile) g)]
        [(fits? q pile) (game stage q next pile)]
        [else g]))

(define (tile colour) (overlay (square 28 'solid colour) (square 30 'solid 'black)))
(define (stamp colour cells scene)
  (for/fold ([scene scene]) ([c cells])
    (place-image (tile colour) (* 30 (+ (real-part c) 1/2)) (* 30 (- 39/2 (imag-part c))) scene)))

(define (view g)
  (match-define (game stage p next pile) g)
  (define heap (for/fold ([scene (empty-scene 300 600)]) ([(c colour) pile]) (stamp colour (list c) scene)))
  (define shadowed (stamp 'gray (cells (dropped p pile)) heap))
  (define preview (cells (struct-copy piece next [origin 7+17i])))
  (if (eq? stage 'title)
      (overlay (text "Press space" 30 'black) (empty-scene 300 600))
      (stamp (piece-colour next) preview (stamp (piece-colour p) (cells p) shadowed))))

(define (main)
  (big-bang (game 'title (any-piece) (any-piece) (hash))
    (to-draw view) (on-tick tock 0.3) (on-key press) (stop-when (λ (g) (eq? (game-stage g) 'over)))))
